// The player's files, in IndexedDB: a save of the island is more than localStorage holds. The games cannot wait for
// IndexedDB, so they read a copy in memory, and each write follows in a transaction of its own.

const DATABASE = "throng";
const STORE = "files";
/** A file of up to this many bytes goes to the other tabs whole. They read a larger one from the database. */
const SMALL = 1 << 20;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Files {
  /** @type {Map<string, Uint8Array>} */
  #copies = new Map();
  /** @type {IDBDatabase | undefined} Absent if the browser refuses storage. */
  #database;
  /** Tells the page's other tabs of a write, so that their copies follow. */
  #tabs = new BroadcastChannel(DATABASE);
  /** @type {Set<string>} The files whose last write failed. A journal's is tried again every second. */
  #failing = new Set();
  /** @type {(problem: string) => void} Hears of a write that failed after `set` had returned. */
  onFailure = () => {};

  /** Reads every file. If the browser refuses storage there are none, and each write says why. */
  static async open() {
    const files = new Files();
    try {
      const request = indexedDB.open(DATABASE);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      const database = await resultOf(request);
      files.#tabs.onmessage = ({ data }) =>
        "bytes" in data ? files.#keep(data.name, data.bytes) : files.#copy(database, data.name);
      const names = await resultOf(database.transaction(STORE).objectStore(STORE).getAllKeys());
      await Promise.all(names.map((name) => files.#copy(database, String(name))));
      files.#database = database;
    } catch (error) {
      console.warn("Nothing can be saved:", error);
    }
    return files;
  }

  get canStore() {
    return this.#database !== undefined;
  }

  /** @param {string} name */
  get(name) {
    return this.#copies.get(name);
  }

  /**
   * Replaces a file, wholly or not at all.
   * @param {string} name
   * @param {Uint8Array | undefined} view Into the module's memory. Without it, the file is removed.
   */
  set(name, view) {
    const database = this.#database;
    if (!database) throw new Error("the browser does not let this page store anything");
    const bytes = view?.slice();
    const transaction = database.transaction(STORE, "readwrite");
    if (bytes) transaction.objectStore(STORE).put(bytes, name);
    else transaction.objectStore(STORE).delete(name);
    // A tab that takes up a run needs its latest journal, and must not wait for a save that is queued before that.
    const isSmall = (bytes?.length ?? 0) <= SMALL;
    if (isSmall) this.#tabs.postMessage({ name, bytes });
    transaction.oncomplete = () => {
      this.#failing.delete(name);
      if (!isSmall) this.#tabs.postMessage({ name });
    };
    transaction.onabort = () => {
      const cause = transaction.error ?? "it was refused";
      if (!this.#failing.has(name)) this.onFailure(`${name} was not stored, and will be lost with this tab: ${cause}`);
      this.#failing.add(name);
    };
    // At once, since the page may be closing.
    transaction.commit();
    this.#keep(name, bytes);
  }

  /**
   * @param {IDBDatabase} database
   * @param {string} name
   */
  async #copy(database, name) {
    const before = this.#copies.get(name);
    const bytes = await resultOf(database.transaction(STORE).objectStore(STORE).get(name));
    // What was written or heard of meanwhile is newer.
    if (this.#copies.get(name) === before) this.#keep(name, bytes);
  }

  /**
   * @param {string} name
   * @param {Uint8Array | undefined} bytes
   */
  #keep(name, bytes) {
    if (bytes) this.#copies.set(name, bytes);
    else this.#copies.delete(name);
  }
}
