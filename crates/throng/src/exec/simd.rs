use fearless_simd::Level;

/// A set of vector instructions that this CPU has. Every set gives the same bits.
#[derive(Clone, Copy, Debug)]
pub struct Simd {
    level: Level,
    name: &'static str,
}

impl Simd {
    /// The widest set that this CPU has.
    pub fn auto() -> Self {
        let level = Level::new();
        let name = match level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "off",
        };
        Self { level, name }
    }

    /// Nothing chosen at run time: only what every CPU of the target has, which is SSE2 on x86-64 and NEON on ARM.
    pub fn off() -> Self {
        Self { level: Level::baseline(), name: "off" }
    }

    /// Every set that this CPU has, from [`off`](Self::off) to [`auto`](Self::auto).
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::off()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            let best = Level::new();
            all.extend(best.as_sse4_2().map(|token| Self { level: Level::Sse4_2(token), name: "sse4.2" }));
            all.extend(best.as_avx2().map(|token| Self { level: Level::Avx2(token), name: "avx2" }));
        }
        all.push(Self::auto());
        all.dedup();
        all
    }

    /// The set's name, such as `avx2`, `neon` or `off`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// For `fearless_simd::dispatch!`.
    #[inline]
    pub(crate) fn level(self) -> Level {
        self.level
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::auto()
    }
}

impl PartialEq for Simd {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Simd {}
