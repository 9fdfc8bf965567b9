// What the generated wrapper rests on: errors, lifetimes, and memory that is lent to a call.
#if NETCOREAPP
#pragma warning disable CS8601, CS8603, CS8618 // C# 7 cannot mark a reference as nullable.
#endif
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Throng
{
    /// <summary>The functions of throng.h as they are, for code that may be unsafe.</summary>
    public static partial class Native { }

    /// <summary>A call was refused, and changed nothing.</summary>
    public sealed unsafe class ThrongException : Exception
    {
        /// <summary>The sort of refusal.</summary>
        public Status Status { get; }

        ThrongException(Status status, byte* text) : base(Decode(text)) { Status = status; }

        internal ThrongException(Status status, string text) : base(text) { Status = status; }

        static string Decode(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        internal static void Check(Status status) => Check(status, Native.throng_status_text(status));

        internal static void Check(Status status, byte* text)
        {
            if (status != Status.Ok) throw new ThrongException(status, text);
        }
    }

    /// <summary>Something that lives in the library until it is disposed. It takes one call at a time.</summary>
    public abstract unsafe class NativeObject : IDisposable
    {
        internal readonly Scratch scratch = new Scratch();
        IntPtr pointer;

        internal NativeObject() { }

        /// <summary>Frees one that was never disposed.</summary>
        ~NativeObject() { Release(); }

        /// <summary>The object, for the functions of <see cref="Native"/>.</summary>
        public IntPtr Pointer => pointer != IntPtr.Zero ? pointer : throw new ObjectDisposedException(GetType().Name);

        /// <summary>Frees it. Doing so twice does no harm.</summary>
        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        // An owner's finalizer may dispose of it after its own has run. One whose constructor threw has nothing to
        // free, and perhaps no library to call.
        void Release()
        {
            IntPtr made = Interlocked.Exchange(ref pointer, IntPtr.Zero);
            if (made != IntPtr.Zero) Free((void*)made);
        }

        internal delegate Status Maker(void** made, Message* message);

        internal void Make(Maker maker)
        {
            void* made;
            Message message;
            using (scratch) ThrongException.Check(maker(&made, &message), message.Text);
            pointer = (IntPtr)made;
        }

        internal abstract void Free(void* made);

        /// <summary>False for the ordinary ways to have no result. Any other failure is thrown.</summary>
        internal bool Check(Status status)
        {
            if (status == Status.NotFound || status == Status.StaleHandle || status == Status.Full) return false;
            if (status != Status.Ok) ThrongException.Check(status, Native.throng_message((void*)pointer));
            GC.KeepAlive(this);
            return true;
        }

        /// <summary>Never empty, since an empty array is passed as null, which asks only for the count.</summary>
        internal static T[] Room<T>(ref T[] buffer, UIntPtr count)
        {
            int needed = Math.Max((int)count, 1), length = buffer?.Length ?? 0;
            if (length < needed) buffer = new T[Math.Max(needed, 2 * length)];
            return buffer;
        }

        /// <summary>Copies memory that this object has lent, and keeps the finalizer off it meanwhile.</summary>
        internal void Copy(void* lent, void* to, long bytes)
        {
            Buffer.MemoryCopy(lent, to, bytes, bytes);
            GC.KeepAlive(this);
        }
    }

    /// <summary>Settings to hand to a call, which copies them. One can be changed and used again.</summary>
    public abstract unsafe class Definition
    {
        internal Definition() { }

        internal abstract int RawSize { get; }

        /// <summary>Whether it can hold another of its sort, and so itself.</summary>
        internal virtual bool Nests => false;

        internal abstract void Write(void* place, Scratch scratch);
    }

    /// <summary>The start of an array. A whole array converts into one, and null into an empty one.</summary>
    public struct Slice<T>
    {
        internal readonly T[] Items;

        /// <summary>How many items it has.</summary>
        public int Count { get; }

        /// <summary>The first <paramref name="count"/> of <paramref name="items"/>.</summary>
        public Slice(T[] items, int count)
        {
            if (count < 0 || count > (items?.Length ?? 0))
                throw new ArgumentOutOfRangeException(nameof(count), count, "It must be within the array.");
            Items = items;
            Count = count;
        }

        /// <summary>The whole array.</summary>
        public static implicit operator Slice<T>(T[] items) => new Slice<T>(items, items?.Length ?? 0);
    }

    /// <summary>Holds what one call is lent. Disposing lets go of it all, and readies it for the next call.</summary>
    sealed unsafe class Scratch : IDisposable
    {
        readonly List<GCHandle> pins = new List<GCHandle>();
        readonly List<IntPtr> blocks = new List<IntPtr>();
        readonly List<NativeObject> held = new List<NativeObject>();
        // Of definitions that nest: how many are being written, and how many have been met since the outermost.
        int depth, met;

        public void* Hold(NativeObject owner)
        {
            held.Add(owner);
            return owner == null ? null : (void*)owner.Pointer;
        }

        public void* Pin<T>(Slice<T> slice) where T : struct
        {
            if (slice.Count == 0) return null;
            pins.Add(GCHandle.Alloc(slice.Items, GCHandleType.Pinned));
            return (void*)pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public void* Pin<T>(T? value) where T : struct => value.HasValue ? Pin((Slice<T>)new[] { value.Value }) : null;

        public byte* Text(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("A name cannot hold a NUL.", nameof(text));
            return (byte*)Pin((Slice<byte>)Encoding.UTF8.GetBytes(text + '\0'));
        }

        public void* Write(Definition definition)
        {
            if (definition == null) return null;
            byte* place = Take(definition.RawSize);
            Fill(place, definition);
            return place;
        }

        public void* Write<T>(Slice<T> slice) where T : Definition
        {
            byte* first = null;
            for (int place = 0; place < slice.Count; place++)
            {
                Definition item = slice.Items[place] ?? throw new ArgumentException($"Item {place} is null.");
                if (first == null) first = Take(checked(item.RawSize * slice.Count));
                Fill(first + place * item.RawSize, item);
            }
            return first;
        }

        void Fill(byte* place, Definition definition)
        {
            if (definition.Nests)
            {
                if (depth == 0) met = 0;
                if (++depth > Native.THRONG_MAX_DEPTH)
                    throw TooLarge(definition, $"holds itself, or nests more than {Native.THRONG_MAX_DEPTH} deep");
                if (++met > Native.THRONG_MAX_NESTED)
                    throw TooLarge(definition, $"makes more than {Native.THRONG_MAX_NESTED} nested definitions in all");
            }
            definition.Write(place, this);
            if (definition.Nests) depth--;
        }

        static ThrongException TooLarge(Definition definition, string fault) =>
            new ThrongException(Status.TooLarge, $"a {definition.GetType().Name} {fault}");

        byte* Take(int bytes)
        {
            blocks.Add(Marshal.AllocHGlobal(bytes));
            return (byte*)blocks[blocks.Count - 1];
        }

        public void Dispose()
        {
            foreach (GCHandle pin in pins) pin.Free();
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            pins.Clear();
            blocks.Clear();
            held.Clear();
            depth = 0;
        }
    }
}
