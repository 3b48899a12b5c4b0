package repair

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// A form is a way of writing programs: its drafts D, and their edits E.
type form[D, E any] interface {
	// edits offers the edits of a draft. It may leave out those that the menu would refuse.
	edits(d D, b *blame, m *menu[E])
	apply(d D, e E) D
	// identity is a hash of a draft.
	identity(d D) uint64
	newRunner() runner[D, E]
	// chunk is the number of edits that make a job worth handing to a thread.
	chunk() int
	// offerWork is the work of one call of edits, on a draft of so many lines.
	offerWork(lines int) int64
}

// offer is an edit with its price in bits.
type offer[E any] struct {
	edit  E
	price float32
	fill  bool // it fills a hole, and so changes nothing that the author wrote
}

// menu collects the edits whose price lies in (low, high].
type menu[E any] struct {
	low, high float64
	offers    []offer[E]
}

// mostOffers bounds the memory of one band. Only programs of hundreds of lines reach it.
const mostOffers = 1 << 20

func (m *menu[E]) wants(price float64) bool {
	return price > m.low && price <= m.high && len(m.offers) < mostOffers
}

func (m *menu[E]) add(price float64, e E) {
	if m.wants(price) {
		m.offers = append(m.offers, offer[E]{edit: e, price: float32(price)})
	}
}

// bands are the prices at which a draft's edits are cut into instalments.
var bands = [...]float64{-math.MaxFloat64, 6, 8, 10, 12, 14, 17, math.MaxFloat64}

// node is a draft in the search. It waits with estimates, and is assessed when
// its turn first comes.
type node[D, E any] struct {
	parent *node[D, E]
	offer[E]
	changes, depth int        // edits other than fills, and all edits
	path           float64    // the price of those edits
	bits, loss     float64    // what the frontier orders by
	turn           int        // how many turns it has been given
	band           int        // 0 until assessed, then the next band to list
	offers         []offer[E] // those listed and not yet tried
	*assessment[D]
}

// job is a share of a round: an assessment, or some edits to try.
type job[D, E any] struct {
	node   *node[D, E]
	offers []offer[E] // nil for an assessment

	assessment *assessment[D]
	trials     []trial[E]
	tried      int // of the offers
	work       int64
}

// trial is an edit that solved everything, or whose failure may lead somewhere.
type trial[E any] struct {
	offer[E]
	outcome
}

// roundJobs is fixed, so that the number of threads cannot change the result.
const roundJobs = 16

// jobWork is where a job hands back the rest of its edits, which keeps rounds short.
const jobWork = 500_000

type engine[D, E any] struct {
	form     form[D, E]
	examples []example
	options  Options
	judges   []*judge[D, E]

	root, best *node[D, E]
	frontier   frontier[D, E]
	pending    []job[D, E]
	seen       map[uint64]bool
	classes    map[uint64]int // how many drafts have shown each behaviour
	nodes      int
	solutions  []solution[D, E]
	stats      Stats
	lead       int64 // the work on single edits, less that on the rest
}

func newEngine[D, E any](f form[D, E], examples []example, o Options) *engine[D, E] {
	e := &engine[D, E]{form: f, examples: examples, options: o, seen: map[uint64]bool{}, classes: map[uint64]int{}}
	for range min(o.threads(), roundJobs) {
		e.judges = append(e.judges, &judge[D, E]{runner: f.newRunner(), examples: examples})
	}
	return e
}

// found is what a search ends with: a draft, and how it was reached.
type found[D, E any] struct {
	drafts []D // the given one, then one after each edit
	edits  []offer[E]
	passed int
	steps  int64 // over all examples, of a repair
	stop   Stop
	stats  Stats
}

// search mends a draft.
func (e *engine[D, E]) search(ctx context.Context, d D) found[D, E] {
	j := e.judges[0]
	j.prepare(d, nil)
	outcomes := j.survey(ctx)
	e.root = &node[D, E]{assessment: &assessment[D]{draft: d}}
	if passed(outcomes) == len(outcomes) {
		return e.report(e.root, len(outcomes), AlreadyRight)
	}
	e.best = e.root
	e.enter(e.root, j.assess(ctx, d, chooseGuides(outcomes)))
	e.stats.Work += j.work
	stop := e.explore(ctx)
	if len(e.solutions) > 0 {
		chosen := e.choose()
		f := e.report(chosen.node, len(outcomes), Repaired)
		f.steps = chosen.steps
		return f
	}
	if e.best != e.root {
		j.prepare(e.best.draft, nil)
		if n := passed(j.survey(ctx)); n > passed(outcomes) {
			return e.report(e.best, n, stop)
		}
	}
	return e.report(e.root, passed(outcomes), stop)
}

func (e *engine[D, E]) report(n *node[D, E], passed int, stop Stop) found[D, E] {
	f := found[D, E]{drafts: []D{e.root.draft}, passed: passed, stop: stop, stats: e.stats}
	for ; n != e.root; n = n.parent {
		f.edits = append(f.edits, n.offer)
	}
	slices.Reverse(f.edits)
	for i, o := range f.edits {
		f.drafts = append(f.drafts, e.form.apply(f.drafts[i], o.edit))
	}
	return f
}

func (e *engine[D, E]) explore(ctx context.Context) Stop {
	for limit := e.options.effort(); e.stats.Work < e.options.effort() && (e.stats.Work < limit || e.doubts(limit)); {
		if len(e.pending) == 0 {
			e.plan()
		}
		if len(e.pending) == 0 && ctx.Err() == nil {
			return Exhausted
		}
		jobs := e.pending[:min(len(e.pending), roundJobs)]
		e.pending = e.pending[len(jobs):]
		if e.perform(ctx, jobs); ctx.Err() != nil {
			return Interrupted
		}
		unsolved := len(e.solutions) == 0
		for i := range jobs {
			e.absorb(&jobs[i])
		}
		if unsolved && len(e.solutions) > 0 {
			limit = e.stats.Work + e.afterthought()
		}
		if e.options.Progress != nil {
			e.options.Progress(e.stats)
		}
	}
	return OutOfEffort
}

// plan lines up about a round of jobs.
func (e *engine[D, E]) plan() {
	e.frontier.rotate()
	for len(e.pending) < roundJobs {
		n := e.next()
		switch {
		case n == nil:
			return
		case n.band == 0:
			e.pending = append(e.pending, job[D, E]{node: n})
		default:
			e.expand(n)
		}
	}
}

// singlesWork is enough to try every single edit of a short program.
const singlesWork = 20_000_000

// next gives a node its turn. Single edits get a head start and then half of the
// work, and all of it once there is a solution with more.
func (e *engine[D, E]) next() *node[D, E] {
	n := e.root
	if !n.waiting() || e.lead > singlesWork && len(e.solutions) == 0 {
		for n = e.frontier.pop(); n != nil && !e.promising(n); {
			n = e.frontier.pop()
		}
	}
	if n != nil {
		n.turn++
	}
	return n
}

func (n *node[D, E]) waiting() bool { return len(n.offers) > 0 || n.band < len(bands) }

// nextPrice is about what the edits of the node's next turn cost.
func (n *node[D, E]) nextPrice() float64 {
	if len(n.offers) > 0 {
		return float64(n.offers[0].price)
	}
	return max(bands[max(n.band-1, 0)], bands[1]-2)
}

// expand lines up at most a round of a node's edits.
func (e *engine[D, E]) expand(n *node[D, E]) {
	most := roundJobs * e.form.chunk()
	if len(n.offers) == 0 {
		if n.band == 1 {
			e.stats.Expanded++
		}
		m := menu[E]{low: bands[n.band-1], high: bands[n.band]}
		e.form.edits(n.draft, n.blame, &m)
		if n == e.root || len(m.offers) > most {
			slices.SortStableFunc(m.offers, func(a, b offer[E]) int { return cmp.Compare(a.price, b.price) })
		}
		n.offers, n.band = m.offers, n.band+1
		e.spend(n, e.form.offerWork(len(n.blame.lines)))
	}
	now := n.offers[:min(len(n.offers), most)]
	if n.offers = n.offers[len(now):]; len(n.offers) == 0 {
		n.offers = nil
	}
	for offers := range slices.Chunk(now, e.form.chunk()) {
		e.pending = append(e.pending, job[D, E]{node: n, offers: offers})
	}
	if n.waiting() {
		e.frontier.push(n)
	}
}

func (e *engine[D, E]) spend(n *node[D, E], work int64) {
	if e.stats.Work += work; n == e.root {
		e.lead += work
		return
	}
	e.lead -= work
	e.frontier.charge(work)
}

func (e *engine[D, E]) perform(ctx context.Context, jobs []job[D, E]) {
	var taken atomic.Int64
	serve := func(j *judge[D, E]) {
		for i := taken.Add(1) - 1; int(i) < len(jobs); i = taken.Add(1) - 1 {
			job, n := &jobs[i], jobs[i].node
			if j.work = 0; job.offers == nil {
				job.assessment = j.assess(ctx, e.form.apply(n.parent.draft, n.edit), n.parent.guides)
			} else {
				e.try(ctx, j, job)
			}
			job.work = j.work
		}
	}
	var helpers sync.WaitGroup
	for _, j := range e.judges[1:min(len(e.judges), max(len(jobs), 1))] {
		helpers.Go(func() { serve(j) })
	}
	serve(e.judges[0])
	helpers.Wait()
}

// try runs a job's edits, each until it fails. It only reads the engine.
func (e *engine[D, E]) try(ctx context.Context, j *judge[D, E], job *job[D, E]) {
	n := job.node
	j.begin(n.outcomes[0].example)
	for ; job.tried < len(job.offers) && j.work < jobWork; job.tried++ {
		if o := &job.offers[job.tried]; j.prepare(n.draft, &o.edit) {
			if t := (trial[E]{*o, j.refute(ctx)}); e.keeps(n, t) {
				job.trials = append(job.trials, t)
			}
		}
	}
}

func (e *engine[D, E]) absorb(done *job[D, E]) {
	e.spend(done.node, done.work)
	if done.offers == nil {
		e.enter(done.node, done.assessment)
	}
	e.stats.Evaluated += int64(done.tried)
	for _, t := range done.trials {
		e.branch(done.node, t)
	}
	if rest := done.offers[done.tried:]; len(rest) > 0 {
		e.pending = append(e.pending, job[D, E]{node: done.node, offers: rest})
	}
}
