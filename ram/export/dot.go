package export

import (
	"fmt"
	"strings"

	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/ram/pseudo"
)

// Dot returns the tree as a flowchart in Graphviz's language. It may have holes.
func Dot(t *pseudo.Tree) string {
	g := &flowchart{tree: (*syntax.Tree)(t), labels: map[string]int{}}
	g.out.WriteString("digraph program {\n  node [shape=box, fontname=\"Helvetica\"];\n  edge [fontname=\"Helvetica\"];\n")
	g.chart("start", t.Body)
	for i, s := range t.Body {
		if s.Op.Kind().Defines {
			g.definition(i, s)
		}
	}
	for _, jump := range g.gotos {
		g.connect(jump.arrows, g.labels[jump.label])
	}
	return g.out.String() + "}\n"
}

// chart draws a block from its start to its end.
func (g *flowchart) chart(title string, b syntax.Block) {
	g.ends = nil
	start := g.node(title, "oval", nil)
	open := g.block(b, []arrow{{from: start}})
	g.node("end", "oval", append(open, g.ends...))
}

// definition draws a procedure or a method in a frame of its own, and a named condition as a note.
func (g *flowchart) definition(id int, s *syntax.Stmt) {
	title := strings.TrimSuffix(printer.Stmt(g.tree, s), ":")
	if s.Op == syntax.Definition {
		g.node(title, "note", nil)
		return
	}
	fmt.Fprintf(&g.out, "  subgraph cluster%d {\n", id)
	g.inCall = true
	g.chart(title, s.Body)
	g.out.WriteString("  }\n")
}

// arrow is an edge whose target is not known yet.
type arrow struct {
	from  int
	label string
}

// exits collects the jumps in the body of a loop or a section.
type exits struct {
	breaks, continues []arrow
}

type pendingGoto struct {
	arrows []arrow
	label  string
}

type flowchart struct {
	tree   *syntax.Tree
	out    strings.Builder
	nodes  int
	ends   []arrow // to the end of the chart being drawn
	inCall bool    // that chart is a procedure or a method
	around *syntax.Enclosing[*exits]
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
func (g *flowchart) block(b syntax.Block, in []arrow) []arrow {
	var skipped []arrow
	for _, s := range b {
		text := strings.TrimSuffix(printer.Stmt(g.tree, s), ":")
		switch s.Op {
		case syntax.Section:
			out, jumps := g.body(s, in)
			in = append(out, jumps.breaks...)
		case syntax.Break:
			loop := g.around.Target(s).Place
			loop.breaks, in = append(loop.breaks, in...), nil
		case syntax.Continue:
			loop := g.around.Target(s).Place
			loop.continues, in = append(loop.continues, in...), nil
		case syntax.Procedure, syntax.Definition, syntax.Method, syntax.Hop:
		case syntax.Stop, syntax.Fail:
			if g.inCall {
				g.node(text, "octagon", in)
			} else {
				g.ends = append(g.ends, in...)
			}
			in = nil
		case syntax.Return:
			g.ends, in = append(g.ends, arrow{from: g.node(text, "box", in)}), nil
		case syntax.Choose:
			n := g.node(text, "hexagon", in)
			g.node("fail", "octagon", []arrow{{n, "none left"}})
			in = []arrow{{n, "next"}}
		case syntax.Goto:
			g.gotos, in = append(g.gotos, pendingGoto{in, s.Name}), nil
		case syntax.Find:
			n := g.node(text, "hexagon", in)
			in, skipped = []arrow{{n, "found"}}, append(skipped, arrow{n, "none"})
		case syntax.If:
			n := g.node(text, "hexagon", in)
			in = append(g.block(s.Body, []arrow{{n, "yes"}}), g.block(s.Else, []arrow{{n, "no"}})...)
		case syntax.For, syntax.While, syntax.Repeat:
			in = g.loop(s, text, in)
		case syntax.Label:
			g.labels[s.Name] = g.node(text, "oval", in)
			in = []arrow{{from: g.nodes}}
		default:
			in = []arrow{{from: g.node(text, "box", in)}}
		}
	}
	return append(in, skipped...)
}

// body draws the block of a loop or a section.
func (g *flowchart) body(s *syntax.Stmt, in []arrow) ([]arrow, *exits) {
	outer, jumps := g.around, &exits{}
	g.around = outer.Enter(s, jumps)
	out := g.block(s.Body, in)
	g.around = outer
	return out, jumps
}

func (g *flowchart) loop(s *syntax.Stmt, text string, in []arrow) []arrow {
	shape, enter, leave := "oval", "", ""
	if s.Op == syntax.For {
		shape, enter, leave = "hexagon", "next", "done"
	} else if s.Op == syntax.While && s.Cond != nil {
		shape, enter, leave = "hexagon", "yes", "no"
	}
	top := g.node(text, shape, in)
	back, jumps := g.body(s, []arrow{{top, enter}})
	back = append(back, jumps.continues...)
	if leave != "" {
		jumps.breaks = append(jumps.breaks, arrow{top, leave})
	} else if s.Op == syntax.Repeat {
		test := g.node("until "+printer.Cond(g.tree, s.Cond), "hexagon", back)
		back, jumps.breaks = []arrow{{test, "no"}}, append(jumps.breaks, arrow{test, "yes"})
	}
	g.connect(back, top)
	return jumps.breaks
}
