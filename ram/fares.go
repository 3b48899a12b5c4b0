package ram

import (
	"slices"

	"bfgp/internal/number"
	"bfgp/internal/planning/metric"
	"bfgp/internal/planning/moves"
	"bfgp/pointers"
)

// maxFractions bounds the rationals kept for the costs of one predicate's ways, at
// some 200 bytes each. Past it, all that is known of the predicate is forgotten.
const maxFractions = 1 << 19

// fares is what the steps of a travel cost under the problem's metric.
type fares struct {
	// priced says that some step adds to a number that the metric weighs. If not, a cost is a count of steps.
	priced bool
	// weighted says that it is priced, and that no move's price depends on the state. So edges have prices.
	weighted bool
	// numbers codes the costs, since they outlast an instruction and the machine's codes may not.
	numbers     number.System
	prices      metric.Prices
	weights     map[int]int64 // by address
	unreachable int64         // the distance that no way has
}

func (m *Machine) readFares(fs *fares, analysis *moves.Map) {
	fs.numbers, fs.unreachable = number.Rationals(), moves.BeyondSteps
	if moves.MayCost(m.domain) {
		fs.unreachable = moves.BeyondCosts
	}
	if analysis.Paid == nil {
		return
	}
	overflow := m.overflow // the metric's own overflow is the verdict only at the end
	fs.prices = metric.Read(m.in, &fs.numbers, func(e *pointers.Expr) (int64, bool) {
		code, fits := fs.numbers.Import(&m.numbers, m.evaluate(e, nil))
		return code, fits && code != undefined
	})
	fs.priced = slices.ContainsFunc(analysis.Paid, fs.weighs)
	fs.weighted = fs.priced && !slices.ContainsFunc(analysis.Varying, fs.weighs)
	fs.weights = map[int]int64{}
	for f, terms := range fs.prices.Terms {
		for _, term := range terms {
			var args []pointers.ObjectID
			for _, o := range term.Args {
				args = append(args, pointers.ObjectID(o))
			}
			address := m.funcs[f].address(args)
			fs.weights[address] = m.reckon(fs, pointers.Plus, fs.weights[address], term.Weight)
		}
	}
	m.overflow = overflow
}

func (fs *fares) weighs(f pointers.FuncID) bool { return len(fs.prices.Terms[f]) > 0 }

// varying reports whether the cheapest way over places may not be the cheapest of all.
func (fs *fares) varying() bool { return fs.priced && !fs.weighted }

// reckon is arithmetic on costs.
func (m *Machine) reckon(fs *fares, op pointers.ExprOp, a, b int64) int64 {
	result, fits := fs.numbers.Apply(op, a, b)
	if !fits {
		m.overflow = true
	}
	return result
}

// price is what the prepared effects add to the metric. A step that improves
// the metric counts 1, so that no search circles on such steps for ever.
func (m *Machine) price(fs *fares) int64 {
	if !fs.priced {
		return 1
	}
	sum := fs.prices.PerStep
	for _, u := range m.updates {
		weight := fs.weights[u.address]
		if weight == 0 {
			continue
		}
		op := pointers.Plus
		if u.op == pointers.Decrease {
			op = pointers.Minus
		}
		amount, _ := fs.numbers.Import(&m.numbers, u.value)
		sum = m.reckon(fs, op, sum, m.reckon(fs, pointers.Times, weight, amount))
	}
	if fs.numbers.Compare(sum, 0) < 0 {
		return fs.numbers.One()
	}
	return sum
}

// fixedPrice is the price of some effects on the objects in m.env, or undefined if one of them is.
func (m *Machine) fixedPrice(fs *fares, payments []pointers.Effect) int64 {
	m.updates = m.updates[:0]
	for i := range payments {
		if !m.read(&payments[i], m.env) {
			return undefined
		}
	}
	return m.price(fs)
}

// distanceOf is the machine's code for the cost of a way.
func (m *Machine) distanceOf(fs *fares, cost int64) int64 {
	if !fs.priced {
		return m.whole(cost)
	}
	if whole, _ := fs.numbers.Whole(cost); whole >= fs.unreachable {
		m.overflow = true
		return 0
	}
	code, _ := m.numbers.Import(&fs.numbers, cost)
	return code
}
