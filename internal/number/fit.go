package number

import "math"

// PowerFit is the sums for a least-squares line through points (log₂ size, log₂ value).
type PowerFit struct{ n, x, y, xx, xy float64 }

// Add enters a point, unless it has no logarithms.
func (f *PowerFit) Add(size int, value int64) {
	if size > 0 && value > 0 {
		x, y := math.Log2(float64(size)), math.Log2(float64(value))
		f.Merge(PowerFit{1, x, y, x * x, x * y})
	}
}

// Merge enters the points of another fit.
func (f *PowerFit) Merge(o PowerFit) {
	*f = PowerFit{f.n + o.n, f.x + o.x, f.y + o.y, f.xx + o.xx, f.xy + o.xy}
}

// Points counts those entered.
func (f *PowerFit) Points() int { return int(f.n) }

// Spread is the variance of log₂ size, or NaN with no points.
func (f *PowerFit) Spread() float64 { return f.xx/f.n - f.x*f.x/(f.n*f.n) }

// Power is k in value ≈ c·size^k. It needs points of two sizes.
func (f *PowerFit) Power() float64 { return (f.xy/f.n - f.x*f.y/(f.n*f.n)) / f.Spread() }
