package export

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/ram/pseudo"
)

// Dot returns the tree as a flowchart in Graphviz's language. It may have holes.
func Dot(t *pseudo.Tree) string {
	g := &flowchart{tree: t, labels: map[string]int{}}
	g.out.WriteString("digraph program {\n  node [shape=box, fontname=\"Helvetica\"];\n  edge [fontname=\"Helvetica\"];\n")
	start := g.node("start", "oval", nil)
	open := g.block(t.Body, []arrow{{from: start}})
	g.node("end", "oval", append(open, g.stops...))
	for _, jump := range g.gotos {
		g.connect(jump.arrows, g.labels[jump.label])
	}
	return g.out.String() + "}\n"
}

// arrow is an edge whose target is not known yet.
type arrow struct {
	from  int
	label string
}

// exits collects the jumps in the body of a loop or a section.
type exits struct {
	of                *pseudo.Stmt
	breaks, continues []arrow
}

type pendingGoto struct {
	arrows []arrow
	label  string
}

type flowchart struct {
	tree   *pseudo.Tree
	out    strings.Builder
	nodes  int
	stops  []arrow
	around []*exits // innermost first
	gotos  []pendingGoto
	labels map[string]int
}

func (g *flowchart) node(text, shape string, in []arrow) int {
	g.nodes++
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	lines := each(strings.Split(text, "\n"), func(line string) string { return escape.Replace(strings.TrimSpace(visible(line))) })
	fmt.Fprintf(&g.out, "  n%d [label=\"%s\", shape=%s];\n", g.nodes, strings.Join(lines, `\n`), shape)
	g.connect(in, g.nodes)
	return g.nodes
}

func (g *flowchart) connect(arrows []arrow, to int) {
	for _, a := range arrows {
		if a.label == "" {
			fmt.Fprintf(&g.out, "  n%d -> n%d;\n", a.from, to)
		} else {
			fmt.Fprintf(&g.out, "  n%d -> n%d [label=%q];\n", a.from, to, a.label)
		}
	}
}

// block draws statements that the arrows enter, and returns those that leave.
func (g *flowchart) block(b pseudo.Block, in []arrow) []arrow {
	var skipped []arrow
	for _, s := range b {
		text := strings.TrimSuffix(g.tree.Format(s), ":")
		switch s.Op {
		case pseudo.Section:
			out, jumps := g.body(s, in)
			in = append(out, jumps.breaks...)
		case pseudo.Break:
			loop := g.target(s)
			loop.breaks, in = append(loop.breaks, in...), nil
		case pseudo.Continue:
			loop := g.target(s)
			loop.continues, in = append(loop.continues, in...), nil
		case pseudo.Stop:
			g.stops, in = append(g.stops, in...), nil
		case pseudo.Goto:
			g.gotos, in = append(g.gotos, pendingGoto{in, s.Name}), nil
		case pseudo.Find:
			n := g.node(text, "hexagon", in)
			in, skipped = []arrow{{n, "found"}}, append(skipped, arrow{n, "none"})
		case pseudo.If:
			n := g.node(text, "hexagon", in)
			in = append(g.block(s.Body, []arrow{{n, "yes"}}), g.block(s.Else, []arrow{{n, "no"}})...)
		case pseudo.For, pseudo.While, pseudo.Repeat:
			in = g.loop(s, text, in)
		case pseudo.Label:
			g.labels[s.Name] = g.node(text, "oval", in)
			in = []arrow{{from: g.nodes}}
		default:
			in = []arrow{{from: g.node(text, "box", in)}}
		}
	}
	return append(in, skipped...)
}

// body draws the block of a loop or a section.
func (g *flowchart) body(s *pseudo.Stmt, in []arrow) ([]arrow, *exits) {
	jumps := &exits{of: s}
	g.around = append([]*exits{jumps}, g.around...)
	out := g.block(s.Body, in)
	g.around = g.around[1:]
	return out, jumps
}

func (g *flowchart) target(jump *pseudo.Stmt) *exits {
	return g.around[slices.IndexFunc(g.around, func(e *exits) bool { return jump.Targets(e.of) })]
}

func (g *flowchart) loop(s *pseudo.Stmt, text string, in []arrow) []arrow {
	shape, enter, leave := "oval", "", ""
	if s.Op == pseudo.For {
		shape, enter, leave = "hexagon", "next", "done"
	} else if s.Op == pseudo.While && s.Cond != nil {
		shape, enter, leave = "hexagon", "yes", "no"
	}
	top := g.node(text, shape, in)
	back, jumps := g.body(s, []arrow{{top, enter}})
	back = append(back, jumps.continues...)
	if leave != "" {
		jumps.breaks = append(jumps.breaks, arrow{top, leave})
	} else if s.Op == pseudo.Repeat {
		test := g.node("until "+g.tree.FormatCond(s.Cond), "hexagon", back)
		back, jumps.breaks = []arrow{{test, "no"}}, append(jumps.breaks, arrow{test, "yes"})
	}
	g.connect(back, top)
	return jumps.breaks
}
