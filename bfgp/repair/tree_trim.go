package repair

import (
	"context"
	"slices"

	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// trim drops the edits that a solution turns out not to need: a search that
// climbs may take a step and later make it needless.
func (f *treeForm) trim(ctx context.Context, s found[pseudo.Block, treeEdit]) found[pseudo.Block, treeEdit] {
	j := &judge[pseudo.Block, treeEdit]{runner: f.newRunner(), examples: f.examples}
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
		if o := j.refute(ctx); o.status == ram.Solved && o.steps <= 2*s.steps {
			s.drafts, s.edits = drafts, edits
		}
	}
	s.stats.Work += j.work
	return s
}

// rebase fits an edit to a draft that lacks an earlier one. It knows a statement
// by its Line, and may get it wrong: what comes of it has to be run.
func rebase(e treeEdit, body pseudo.Block) treeEdit {
	all := statementsOf(&pseudo.Tree{Body: body})
	current := func(s *pseudo.Stmt) *pseudo.Stmt {
		if i := slices.IndexFunc(all, func(t *pseudo.Stmt) bool { return s != nil && s.Line != 0 && t.Line == s.Line }); i >= 0 {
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
				with[k] = changed(now, func(*pseudo.Stmt) {})
			case stmt.Line == s.old.Line && slices.Equal(stmt.Body, s.old.Body) && slices.Equal(stmt.Else, s.old.Else):
				with[k] = changed(stmt, func(c *pseudo.Stmt) { c.Body, c.Else = now.Body, now.Else })
			}
		}
		e.splices[i] = splice{current(s.old), with}
	}
	return e
}
