package bfgp

import (
	"context"
	"encoding/json"
	"fmt"

	"bfgp/bfgp/search"
	"bfgp/domains/vectors"
	"bfgp/internal/limits/stop"
	"bfgp/internal/program/lists"
	"bfgp/internal/program/lists/stages"
	"bfgp/internal/program/suite"
	"bfgp/ram/pseudo"
)

// Rival is a second program that fits some examples of a function on lists, is
// about as short as the first, and does not compute the same function.
type Rival struct {
	Tree *pseudo.Tree
	// In is an input on which they differ, Out the first program's answer, and RivalOut this one's.
	// They are spelled as in a file of examples.
	In, Out, RivalOut json.RawMessage
}

// listStages is package stages as a source. It offers one program at most.
type listStages struct {
	*synthesis
	search *stages.Search
	ended  bool
}

func newListStages(s *synthesis) *listStages {
	return &listStages{synthesis: s, search: stages.New(s.lists, s.Memory/2)}
}

// Advance searches on, within an effort of its own.
func (l *listStages) Advance(ctx context.Context, work int64) (turn, error) {
	if l.ended {
		return ending(nil, 0), nil
	}
	effort, start, tried := min(l.Effort, listsEffort), l.search.Work(), l.search.Tried()
	l.Progress(Progress{Method: Search, Stats: search.Stats{Evaluated: tried}})
	l.ended = l.search.Advance(ctx, min(work, effort-start))
	if !l.ended && l.search.Found() { // it only looks for a cheaper one now, and another's turn might outlast the time limit
		l.search.Advance(ctx, effort-l.search.Work())
	}
	l.ended = l.ended || l.search.Found() || l.search.Work() >= effort
	work = l.search.Work() - start
	l.result.Stats = l.result.Plus(search.Stats{Work: work, Evaluated: l.search.Tried() - tried})
	if !l.ended {
		return turn{Stop: stop.OutOfEffort, Work: work}, nil
	}
	l.search.Close()
	solution := l.search.Solution(ctx)
	if solution == nil {
		return ending(nil, work), nil
	}
	c, err := l.candidateOf(ctx, solution)
	if err != nil {
		return turn{}, fmt.Errorf("the program that was found, %q: %w", solution.Text, err)
	}
	return ending(c, work), nil
}

func (l *listStages) candidateOf(ctx context.Context, solution *stages.Solution) (c *candidate, err error) {
	ctx, release := overtime(ctx)
	defer release()
	c = &candidate{method: Search}
	c.tree, err = pseudo.Parse(vectors.Domain(), "", solution.Text)
	if err != nil {
		return nil, err
	}
	c.program, err = c.tree.Lower()
	if err != nil {
		return nil, err
	}
	// The program has a say in where its answer goes, and so in the goals.
	form, err := lists.FormOf(l.lists, c.program)
	if err != nil {
		return nil, err
	}
	instances, err := l.lists.Tasks(form).LoadAll(context.WithoutCancel(ctx))
	if err != nil {
		return nil, err
	}
	c.examples, err = suite.New(instances)
	if err != nil {
		return nil, err
	}
	if l.Anytime {
		c.cost.work = suite.Judge(ctx, c.program, c.examples.Examples(), suite.Budget).Work
	}
	if r := solution.Rival; r != nil {
		c.rival = &Rival{In: l.lists.SpellInput(r.Case), Out: l.lists.SpellOutput(r.Case.Out), RivalOut: l.lists.SpellOutput(r.Out)}
		c.rival.Tree, err = pseudo.Parse(vectors.Domain(), "", r.Text)
	}
	return c, err
}
