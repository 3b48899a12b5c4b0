package bfgp

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"bfgp/bfgp/search"
	"bfgp/internal/work/pool"
)

func (o *Options) pinned() bool {
	return o.Dialect != 0 || o.Lines != 0 || o.ExtraPointers != nil || len(o.Eval) > 0
}

// Check reports options that are out of range or contradict each other.
func (o *Options) Check() error {
	switch pinned := o.pinned(); {
	case o.Start != nil && (pinned || o.Method > Search):
		return errors.New("a program with holes fixes the method, the dialect and the bounds, so none of them can be given with it")
	case pinned && o.Method > Search:
		return errors.New("the dialect, lines, pointers and evaluation functions belong to the search method, not to " + o.Method.String())
	case o.ExtraPointers != nil && *o.ExtraPointers < 0:
		return errors.New("the number of extra pointers cannot be negative")
	case o.Generate != nil && (*o.Generate < 0 || *o.Generate > mostGenerated):
		return fmt.Errorf("a program is tried on 0 to %d generated problems", mostGenerated)
	case o.Lines < 0 || o.Lines > search.MaxLines:
		return fmt.Errorf("a search is for at most %d lines", search.MaxLines)
	case o.Method == Sketch && o.Model == nil:
		return errors.New("the sketch method needs a model")
	}
	return nil
}

func (o *Options) fillDefaults(ctx context.Context) {
	if o.pinned() {
		o.Method = Search
	}
	if o.Effort == 0 && (hasDeadline(ctx) || o.Lines != 0) {
		o.Effort = unlimited
	}
	o.defaultEffort = o.Effort == 0 && !o.Anytime
	o.Effort = min(cmp.Or(o.Effort, DefaultEffort), unlimited)
	o.Threads, o.Rounds = pool.Threads(o.Threads), cmp.Or(o.Rounds, DefaultRounds)
	o.Generate = cmp.Or(o.Generate, new(DefaultGenerate))
	if o.Progress == nil {
		o.Progress = func(Progress) {}
	}
}

func hasDeadline(ctx context.Context) bool {
	_, ok := ctx.Deadline()
	return ok
}
