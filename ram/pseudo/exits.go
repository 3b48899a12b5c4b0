package pseudo

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// withExits replaces forward gotos by leaving or continuing a loop where one ends
// at the label, and otherwise by leaving a section. The layout of a reducible
// graph has no other gotos.
func withExits(body Block) Block {
	chains := 0
	body = unchain(body, &chains)
	exitLoops(body, nil, nil, nil)
	uses := map[string]int{}
	body.each(func(s *Stmt) { uses[s.Name] += either(s.Op == Goto, 1, 0) })
	body = sections(body, uses)
	nameTargets(body, nil)
	nameLabels(body)
	return body
}

// maxChain is the most ifs that may each end with the next.
const maxChain = 2 * maxTailDepth

// unchain turns a longer chain into tests that each skip to its end.
func unchain(b Block, chains *int) (out Block) {
	link := func(s *Stmt) bool { return s.Op == If && len(s.Body) > 0 && len(s.Else) == 0 && !s.Body.needs(s.Cond) }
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
		var steps Block
		for ; link(s); s = s.Body[len(s.Body)-1] {
			steps = append(steps, &Stmt{Op: If, Cond: Negate(s.Cond), Body: Block{{Op: Goto, Name: end}}})
			steps = append(steps, s.Body[:len(s.Body)-1]...)
		}
		out = append(append(out, unchain(append(steps, s), chains)...), &Stmt{Op: Label, Name: end})
	}
	return out
}

// exit is a way to reach a label from inside a loop.
type exit struct {
	op   StmtOp
	loop *Stmt
}

// ahead lists the labels at which control is on entering b, given those at its end.
func (b Block) ahead(end []string) (labels []string) {
	for _, s := range b {
		if s.Op == Label || s.Op == Goto {
			labels = append(labels, s.Name)
		}
		if s.Op != Label {
			return labels
		}
	}
	return append(labels, end...)
}

// exitLoops replaces the gotos for which there is an exit. The labels of end are
// where b leads, and inner is the loop that needs no name.
func exitLoops(b Block, end []string, exits map[string]exit, inner *Stmt) {
	for i, s := range b {
		switch way, ok := exits[s.Name]; {
		case s.Op == Goto && ok && way.loop == inner:
			*s = Stmt{Op: way.op}
		case s.Op == Goto && ok:
			if way.loop.Name == "" {
				way.loop.Name = fmt.Sprintf("%p", way.loop) // distinct, until nameTargets
			}
			*s = Stmt{Op: way.op, Name: way.loop.Name}
		case s.Op == If:
			after := b[i+1:].ahead(end)
			exitLoops(s.Body, after, exits, inner)
			exitLoops(s.Else, after, exits, inner)
		case s.loops():
			within := map[string]exit{}
			maps.Copy(within, exits)
			for _, label := range b[i+1:].ahead(end) {
				within[label] = exit{Break, s}
			}
			for j := len(s.Body) - 1; j >= 0 && s.Body[j].Op == Label; j-- {
				within[s.Body[j].Name] = exit{Continue, s}
			}
			exitLoops(s.Body, nil, within, s)
		}
	}
}

// sections drops each label that no goto uses. Where all of a label's gotos come
// before it, it wraps a section around them, unless that would hide another label.
func sections(b Block, uses map[string]int) (out Block) {
	for _, s := range b {
		if s.Body, s.Else = sections(s.Body, uses), sections(s.Else, uses); s.Op != Label {
			out = append(out, s)
			continue
		}
		var gotos Block
		from := len(out)
		for ; len(gotos) < uses[s.Name] && from > 0 && out[from-1].Op != Label; from-- {
			out[from-1 : from].each(func(jump *Stmt) {
				if jump.Op == Goto && jump.Name == s.Name {
					gotos = append(gotos, jump)
				}
			})
		}
		if len(gotos) < uses[s.Name] {
			out = append(out, s)
		} else if gotos != nil {
			section := &Stmt{Op: Section, Name: "before " + s.Name, Body: slices.Clone(out[from:])}
			for _, jump := range gotos {
				jump.Op, jump.Name = Break, section.Name
			}
			out = append(out[:from], section)
		}
	}
	return out
}

// newName is what a loop or a section was called, and is now.
type newName struct{ from, to string }

// nameTargets gives loops and sections names that differ from those around them.
func nameTargets(b Block, around []newName) {
	for _, s := range b {
		within := around
		switch {
		case s.named():
			name := numbered(either(s.Op == Section, "section", "outer"), func(name string) bool {
				return slices.ContainsFunc(around, func(n newName) bool { return n.to == name })
			})
			within, s.Name = append([]newName{{s.Name, name}}, around...), name
		case s.exits() && s.Name != "":
			s.Name = around[slices.IndexFunc(around, func(n newName) bool { return n.from == s.Name })].to
		}
		nameTargets(s.Body, within)
		nameTargets(s.Else, within)
	}
}

// nameLabels names each label for the way that its first goto leads.
func nameLabels(body Block) {
	names, passed, counts := map[string]string{}, map[string]bool{}, map[string]int{}
	body.each(func(s *Stmt) {
		passed[s.Name] = passed[s.Name] || s.Op == Label
		if s.Op == Goto && names[s.Name] == "" {
			name := either(passed[s.Name], "again", "onward")
			if counts[name]++; counts[name] > 1 {
				name += strconv.Itoa(counts[name])
			}
			names[s.Name] = name
		}
	})
	body.each(func(s *Stmt) {
		if s.Op == Label || s.Op == Goto {
			s.Name = names[s.Name]
		}
	})
}
