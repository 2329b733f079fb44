//! A simulated mean, with its confidence interval and its exact value.

use serde::Serialize;

/// The normal quantile of a 99% interval.
const Z: f64 = 2.575_829;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// The 99% confidence interval.
    pub low: f64,
    pub high: f64,
    pub samples: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<f64>,
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunningMean {
    count: u64,
    mean: f64,
    squares: f64,
}

impl RunningMean {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let step = value - self.mean;
        self.mean += step / self.count as f64;
        self.squares += step * (value - self.mean);
    }

    pub fn estimate(self, exact: Option<f64>) -> Estimate {
        let count = self.count.max(2) as f64;
        let margin = Z * (self.squares / (count - 1.0) / count).sqrt();
        let (low, high) = ((self.mean - margin).max(0.0), self.mean + margin);
        Estimate { mean: self.mean, low, high, samples: self.count, exact }
    }
}

impl Estimate {
    /// Wilson's interval, which holds for an event that never came up too.
    pub fn share(hits: u64, samples: u64, exact: Option<f64>) -> Self {
        let (count, mean) = (samples.max(1) as f64, hits as f64 / samples.max(1) as f64);
        let (scale, centre) = (1.0 + Z * Z / count, mean + Z * Z / (2.0 * count));
        let margin = Z * (mean * (1.0 - mean) / count + Z * Z / (4.0 * count * count)).sqrt();
        let low = if hits == 0 { 0.0 } else { (centre - margin) / scale };
        Self { mean, low, high: ((centre + margin) / scale).min(1.0), samples, exact }
    }

    pub fn scaled(self, factor: f64) -> Self {
        let Self { mean, low, high, samples, exact } = self;
        let exact = exact.map(|exact| exact * factor);
        Self { mean: mean * factor, low: low * factor, high: high * factor, samples, exact }
    }

    /// The exact value where there is one.
    pub fn best(self) -> f64 {
        self.exact.unwrap_or(self.mean)
    }

    /// Whether the true value is surely further than `tolerance` from `value`.
    pub fn rules_out(self, value: f64, tolerance: f64) -> bool {
        let (low, high) = self.exact.map_or((self.low, self.high), |exact| (exact, exact));
        value < low - tolerance || value > high + tolerance
    }
}
