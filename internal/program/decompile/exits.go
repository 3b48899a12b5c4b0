package decompile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"bfgp/internal/program/syntax"
)

// withExits replaces forward gotos by leaving or continuing a loop where one ends
// at the label, and otherwise by leaving a section. The layout of a reducible
// graph has no other gotos.
func withExits(body syntax.Block) syntax.Block {
	chains := 0
	body = unchain(body, &chains)
	exitLoops(body, nil, nil, nil)
	uses := map[string]int{}
	for s := range body.Each {
		if s.Op == syntax.Goto {
			uses[s.Name]++
		}
	}
	body = body.Rewrite(func(b syntax.Block) syntax.Block { return sections(b, uses) })
	nameTargets(body)
	nameLabels(body)
	return body
}

// unchain turns a longer chain into tests that each skip to its end.
func unchain(b syntax.Block, chains *int) (out syntax.Block) {
	link := func(s *syntax.Stmt) bool {
		return s.Op == syntax.If && len(s.Body) > 0 && len(s.Else) == 0 && !needs(s.Body, s.Cond)
	}
	for _, s := range b {
		length := 0
		for t := s; length <= maxChain && link(t); t = t.Body[len(t.Body)-1] {
			length++
		}
		if length <= maxChain {
			s.Body, s.Else = unchain(s.Body, chains), unchain(s.Else, chains)
			out = append(out, s)
			continue
		}
		*chains++
		end := "chain" + strconv.Itoa(*chains)
		var steps syntax.Block
		for ; link(s); s = s.Body[len(s.Body)-1] {
			steps = append(steps, &syntax.Stmt{Op: syntax.If, Cond: syntax.Negate(s.Cond), Body: syntax.Block{{Op: syntax.Goto, Name: end}}})
			steps = append(steps, s.Body[:len(s.Body)-1]...)
		}
		out = append(append(out, unchain(append(steps, s), chains)...), &syntax.Stmt{Op: syntax.Label, Name: end})
	}
	return out
}

// exit is a way to reach a label from inside a loop.
type exit struct {
	op   syntax.StmtOp
	loop *syntax.Stmt
}

// labelsAhead lists the labels at which control is on entering b, given those at its end.
func labelsAhead(b syntax.Block, end []string) (labels []string) {
	for _, s := range b {
		if s.Op == syntax.Label || s.Op == syntax.Goto {
			labels = append(labels, s.Name)
		}
		if s.Op != syntax.Label {
			return labels
		}
	}
	return append(labels, end...)
}

// exitLoops replaces the gotos for which there is an exit. The labels of end are
// where b leads, and inner is the loop that needs no name.
func exitLoops(b syntax.Block, end []string, exits map[string]exit, inner *syntax.Stmt) {
	for i, s := range b {
		switch way, ok := exits[s.Name]; {
		case s.Op == syntax.Goto && ok && way.loop == inner:
			*s = syntax.Stmt{Op: way.op}
		case s.Op == syntax.Goto && ok:
			if way.loop.Name == "" {
				way.loop.Name = fmt.Sprintf("%p", way.loop) // distinct, until nameTargets
			}
			*s = syntax.Stmt{Op: way.op, Name: way.loop.Name}
		case s.Op == syntax.If:
			after := labelsAhead(b[i+1:], end)
			exitLoops(s.Body, after, exits, inner)
			exitLoops(s.Else, after, exits, inner)
		case s.Op.Kind().Loop:
			within := map[string]exit{}
			maps.Copy(within, exits)
			for _, label := range labelsAhead(b[i+1:], end) {
				within[label] = exit{syntax.Break, s}
			}
			for j := len(s.Body) - 1; j >= 0 && s.Body[j].Op == syntax.Label; j-- {
				within[s.Body[j].Name] = exit{syntax.Continue, s}
			}
			exitLoops(s.Body, nil, within, s)
		}
	}
}

// sections drops each label that no goto uses. Where all of a label's gotos come
// before it, it wraps a section around them, unless that would hide another label.
func sections(b syntax.Block, uses map[string]int) (out syntax.Block) {
	for _, s := range b {
		if s.Op != syntax.Label {
			out = append(out, s)
			continue
		}
		var gotos syntax.Block
		from := len(out)
		for ; len(gotos) < uses[s.Name] && from > 0 && out[from-1].Op != syntax.Label; from-- {
			for jump := range out[from-1 : from].Each {
				if jump.Op == syntax.Goto && jump.Name == s.Name {
					gotos = append(gotos, jump)
				}
			}
		}
		if len(gotos) < uses[s.Name] {
			out = append(out, s)
		} else if gotos != nil {
			section := &syntax.Stmt{Op: syntax.Section, Name: "before " + s.Name, Body: slices.Clone(out[from:])}
			for _, jump := range gotos {
				jump.Op, jump.Name = syntax.Break, section.Name
			}
			out = append(out[:from], section)
		}
	}
	return out
}

// nameTargets gives loops and sections names that differ from those around them.
func nameTargets(body syntax.Block) {
	targets := map[*syntax.Stmt]*syntax.Stmt{}
	for at := range body.Walk() {
		if s := at.Stmt; s.Op.Kind().Exit && s.Name != "" {
			targets[s] = at.Around.Target(s).Stmt
		}
	}
	for at := range body.Walk() {
		if at.Cond != nil || !at.Stmt.Named() {
			continue
		}
		stem, around := "outer", at.Around.Named()
		if at.Stmt.Op == syntax.Section {
			stem = "section"
		}
		at.Stmt.Name = syntax.Numbered(stem, func(name string) bool {
			return slices.ContainsFunc(around, func(s *syntax.Stmt) bool { return s.Name == name })
		})
	}
	for exit, target := range targets {
		exit.Name = target.Name
	}
}

// nameLabels names each label for the way that its first goto leads.
func nameLabels(body syntax.Block) {
	names, passed, counts := map[string]string{}, map[string]bool{}, map[string]int{}
	for s := range body.Each {
		passed[s.Name] = passed[s.Name] || s.Op == syntax.Label
		if s.Op == syntax.Goto && names[s.Name] == "" {
			name := "onward"
			if passed[s.Name] {
				name = "again"
			}
			counts[name]++
			if counts[name] > 1 {
				name += strconv.Itoa(counts[name])
			}
			names[s.Name] = name
		}
	}
	for s := range body.Each {
		if s.Op == syntax.Label || s.Op == syntax.Goto {
			s.Name = names[s.Name]
		}
	}
}
