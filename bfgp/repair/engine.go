package repair

import (
	"cmp"
	"context"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/work/pool"
	"bfgp/internal/work/schedule"
)

// A form is a way of writing programs: its drafts D, and their edits E.
type form[D, E any] interface {
	// edits offers the edits of a draft. It may leave out those that the menu would refuse.
	edits(d D, b *blame, m *menu[E])
	// compounds offers fills that write two things at once, since neither alone would show progress.
	compounds(d D, m *menu[E])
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

func (m *menu[E]) wants(price float64) bool {
	return price > m.low && price <= m.high && len(m.offers) < mostOffers
}

func (m *menu[E]) add(price float64, e E) {
	if m.wants(price) {
		m.offers = append(m.offers, offer[E]{edit: e, price: float32(price)})
	}
}

// node is a draft in the search. It waits with estimates, and is assessed when
// its turn first comes.
type node[D, E any] struct {
	parent *node[D, E]
	offer[E]
	changes, depth int        // edits other than fills, and all edits
	path           float64    // the price of those edits
	bits, loss     float64    // what the frontier orders by
	turn           int64      // how many turns it has been given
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

type engine[D, E any] struct {
	form     form[D, E]
	examples []example
	options  Options
	judges   []*judge[D, E]

	root, best *node[D, E]
	twin       *node[D, E] // the root again, for its compounds, which get no head start
	frontier   frontier[D, E]
	pending    []job[D, E]
	seen       map[uint64]bool
	classes    map[uint64]int // how many drafts have shown each behaviour
	nodes      int
	solutions  []solution[D, E]
	stats      Stats
	limit      int64 // of the work; a first solution brings it forward
}

func newEngine[D, E any](f form[D, E], examples []example, o Options, spent Stats) *engine[D, E] {
	e := &engine[D, E]{form: f, examples: examples, options: o, seen: map[uint64]bool{}, classes: map[uint64]int{}, stats: spent, limit: o.effort()}
	for range min(pool.Threads(o.Threads), roundJobs) {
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
	stop   stop.Reason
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
	e.enter(e.root, j.assess(ctx, d, chooseGuides(e.examples, outcomes)))
	e.twin = new(*e.root)
	e.stats.Work += j.work
	reason := e.explore(ctx)
	if len(e.solutions) > 0 {
		chosen := e.choose()
		f := e.report(chosen.node, len(outcomes), Repaired)
		f.steps = chosen.steps
		return f
	}
	if e.best != e.root {
		j.prepare(e.best.draft, nil)
		if n := passed(j.survey(ctx)); n > passed(outcomes) {
			return e.report(e.best, n, reason)
		}
	}
	return e.report(e.root, passed(outcomes), reason)
}

func (e *engine[D, E]) report(n *node[D, E], passed int, reason stop.Reason) found[D, E] {
	last := e.root.draft
	if n.parent != nil {
		last = e.form.apply(n.parent.draft, n.edit)
	}
	// An edit points into the very draft that it was made for, so the drafts cannot be made anew.
	f := found[D, E]{drafts: []D{last}, passed: passed, stop: reason, stats: e.stats}
	for ; n.parent != nil; n = n.parent {
		f.drafts, f.edits = append(f.drafts, n.parent.draft), append(f.edits, n.offer)
	}
	slices.Reverse(f.drafts)
	slices.Reverse(f.edits)
	return f
}

// explore shares the work, until there is a reason to stop. Single edits get a head start and
// then as much as the frontier's orders together, and go first once there is a solution.
func (e *engine[D, E]) explore(ctx context.Context) stop.Reason {
	var turns schedule.Scheduler[struct{}]
	singles := turns.Add(e.source(e.nextSingles), schedule.Share{})
	for order := range lossWeights {
		next := func() *node[D, E] { return e.nextIn(order) }
		turns.Add(e.source(next), schedule.Share{Delay: singlesWork, Weight: int64(len(lossWeights))})
	}
	turns.Add(e.source(e.nextCompounds), schedule.Share{Delay: singlesWork + compoundsDelay})
	for e.goesOn() {
		due := turns.Due()
		if due == nil {
			return stop.Exhausted
		}
		if len(e.solutions) > 0 && turns.Has(singles) {
			due = singles
		}
		turn, _ := turns.Give(ctx, due, 0) // a turn is as long as its jobs, and has no errors
		if turn.Stop == stop.Cancelled {
			return turn.Stop
		}
	}
	return stop.OutOfEffort
}

// source gives its turns to the nodes that next returns, and ends when there is none.
func (e *engine[D, E]) source(next func() *node[D, E]) schedule.Func[struct{}] {
	return func(ctx context.Context, _ int64) (schedule.Turn[struct{}], error) {
		before := e.stats.Work
		e.plan(next)
		reason := e.turn(ctx)
		return schedule.Turn[struct{}]{Stop: reason, Work: e.stats.Work - before}, nil
	}
}

func (e *engine[D, E]) nextSingles() *node[D, E] {
	if !e.root.waiting() {
		return nil
	}
	return e.root
}

func (e *engine[D, E]) nextCompounds() *node[D, E] {
	plain := slices.ContainsFunc(e.solutions, func(s solution[D, E]) bool { return s.changes == 0 && s.depth == 1 })
	if plain || !e.twin.waiting() {
		return nil
	}
	return e.twin
}

func (e *engine[D, E]) nextIn(order int) *node[D, E] {
	n := e.frontier.pop(order)
	for n != nil && !e.promising(n) {
		n = e.frontier.pop(order)
	}
	return n
}

func (e *engine[D, E]) goesOn() bool {
	return e.stats.Work < e.options.effort() && (e.stats.Work < e.limit || e.doubts(e.limit))
}

// turn does the jobs that are lined up.
func (e *engine[D, E]) turn(ctx context.Context) stop.Reason {
	if len(e.pending) == 0 && ctx.Err() == nil {
		return stop.Exhausted
	}
	for {
		jobs := e.pending[:min(len(e.pending), roundJobs)]
		e.pending = e.pending[len(jobs):]
		e.perform(ctx, jobs)
		if ctx.Err() != nil {
			return stop.Cancelled
		}
		unsolved := len(e.solutions) == 0
		for i := range jobs {
			e.absorb(&jobs[i])
		}
		if unsolved && len(e.solutions) > 0 {
			e.limit = e.stats.Work + e.afterthought()
		}
		if e.options.Progress != nil {
			e.options.Progress(e.stats)
		}
		if len(e.pending) == 0 || !e.goesOn() {
			return stop.OutOfEffort
		}
	}
}

// plan lines up about a round of jobs.
func (e *engine[D, E]) plan(next func() *node[D, E]) {
	for len(e.pending) < roundJobs {
		n := next()
		if n == nil {
			return
		}
		n.turn++
		if n.band == 0 {
			e.pending = append(e.pending, job[D, E]{node: n})
		} else {
			e.expand(n)
		}
	}
}

func (n *node[D, E]) waiting() bool { return len(n.offers) > 0 || n.band < len(bands) }

// nextPrice is about what the edits of the node's next turn cost.
func (n *node[D, E]) nextPrice() float64 {
	if len(n.offers) > 0 {
		return float64(n.offers[0].price)
	}
	return max(bands[max(n.band-1, 0)], firstBandBits)
}

// expand lines up at most a round of a node's edits.
func (e *engine[D, E]) expand(n *node[D, E]) {
	most := roundJobs * e.form.chunk()
	if len(n.offers) == 0 {
		e.list(n, most)
	}
	now := n.offers[:min(len(n.offers), most)]
	n.offers = n.offers[len(now):]
	if len(n.offers) == 0 {
		n.offers = nil
	}
	for offers := range slices.Chunk(now, e.form.chunk()) {
		e.pending = append(e.pending, job[D, E]{node: n, offers: offers})
	}
	if n.parent != nil && n.waiting() {
		e.frontier.push(n)
	}
}

// list makes the node's next band its offers.
func (e *engine[D, E]) list(n *node[D, E], most int) {
	m := menu[E]{low: bands[n.band-1], high: bands[n.band]}
	if n != e.root {
		e.form.compounds(n.draft, &m)
	}
	if n != e.twin {
		e.form.edits(n.draft, n.blame, &m)
		e.stats.Work += e.form.offerWork(len(n.blame.lines))
		e.stats.Expanded += int64(truth(n.band == 1))
	}
	if n.parent == nil || len(m.offers) > most {
		slices.SortStableFunc(m.offers, func(a, b offer[E]) int { return cmp.Compare(a.price, b.price) })
	}
	n.offers, n.band = m.offers, n.band+1
}

func (e *engine[D, E]) perform(ctx context.Context, jobs []job[D, E]) {
	pool.Run(len(e.judges), len(jobs), func(worker, i int) bool {
		j, job, n := e.judges[worker], &jobs[i], jobs[i].node
		j.work = 0
		if job.offers == nil {
			job.assessment = j.assess(ctx, e.form.apply(n.parent.draft, n.edit), n.parent.guides)
		} else {
			e.try(ctx, j, job)
		}
		job.work = j.work
		return true
	})
}

// try runs a job's edits, each until it fails. It only reads the engine.
func (e *engine[D, E]) try(ctx context.Context, j *judge[D, E], job *job[D, E]) {
	n := job.node
	j.begin(n.outcomes[0].example)
	for ; job.tried < len(job.offers) && j.work < jobWork; job.tried++ {
		o := &job.offers[job.tried]
		if !j.prepare(n.draft, &o.edit) {
			continue
		}
		t := trial[E]{*o, j.refute(ctx)}
		if e.keeps(n, t) {
			job.trials = append(job.trials, t)
		}
	}
}

func (e *engine[D, E]) absorb(done *job[D, E]) {
	e.stats.Work += done.work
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
