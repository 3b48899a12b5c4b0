package repair

import (
	"context"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/ram"
)

// trim drops the edits that a solution turns out not to need: a search that
// climbs may take a step and later make it needless.
func (f *treeForm) trim(ctx context.Context, s found[syntax.Block, treeEdit]) found[syntax.Block, treeEdit] {
	j := &judge[syntax.Block, treeEdit]{runner: f.newRunner(), examples: f.examples}
	j.begin(0)
	for skip := len(s.edits) - 1; skip >= 0 && len(s.edits) > 1; skip-- {
		drafts, edits := slices.Clone(s.drafts[:skip+1]), slices.Clone(s.edits[:skip])
		for _, o := range s.edits[skip+1:] {
			body := drafts[len(drafts)-1]
			o.edit = rebase(o.edit, body)
			drafts, edits = append(drafts, f.apply(body, o.edit)), append(edits, o)
		}
		if !j.prepare(drafts[len(edits)], nil) {
			continue
		}
		o := j.refute(ctx)
		if o.status == ram.Solved && o.steps <= trimmedSlowdown*s.steps {
			s.drafts, s.edits = drafts, edits
		}
	}
	s.stats.Work += j.work
	return s
}

// rebase fits an edit to a draft that lacks an earlier one. It knows a statement
// by its Line, and may get it wrong: what comes of it has to be run.
func rebase(e treeEdit, body syntax.Block) treeEdit {
	all := slices.Collect(body.Each)
	current := func(s *syntax.Stmt) *syntax.Stmt {
		if i := slices.IndexFunc(all, func(t *syntax.Stmt) bool { return s != nil && s.Line != 0 && t.Line == s.Line }); i >= 0 {
			return all[i]
		}
		return s
	}
	for i, s := range e.splices {
		with := slices.Clone(s.with)
		for k, stmt := range with {
			switch now := current(stmt); {
			case stmt == s.old:
				with[k] = now
			case e.kind == Move:
				with[k] = changed(now, func(*syntax.Stmt) {})
			case stmt.Line == s.old.Line && slices.Equal(stmt.Body, s.old.Body) && slices.Equal(stmt.Else, s.old.Else):
				with[k] = changed(stmt, func(c *syntax.Stmt) { c.Body, c.Else = now.Body, now.Else })
			}
		}
		e.splices[i] = splice{current(s.old), with}
	}
	return e
}
