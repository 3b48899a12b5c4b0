package format

import (
	"strconv"

	"bfgp/pointers"
)

// Decomposition writes a hierarchical plan in the format of the 2020
// planning competition.
func Decomposition(in *pointers.Instance, p *pointers.Decomposition) []byte {
	const usualLine = 48
	d, text := in.Domain, append(make([]byte, 0, usualLine*len(p.Nodes)), "==>\n"...)
	endWithChildren := func(parent int) {
		for child := range p.Children(parent) {
			text = strconv.AppendInt(append(text, ' '), p.Nodes[child].Label, 10)
		}
		text = append(text, '\n')
	}
	write := func(actions bool) {
		for i, n := range p.Nodes {
			if d.Primitive(n.Task) != actions {
				continue
			}
			text = appendTask(append(strconv.AppendInt(text, n.Label, 10), ' '), in, p, i)
			if !actions {
				text = append(append(text, " -> "...), d.Methods[n.Method].Name...)
			}
			endWithChildren(i)
		}
	}
	write(true)
	text = append(text, "root"...)
	endWithChildren(pointers.Forest)
	write(false)
	return append(text, "<==\n"...)
}

// Task writes node i of a hierarchical plan: (deliver p1 depot).
func Task(in *pointers.Instance, p *pointers.Decomposition, i int) string {
	return "(" + string(appendTask(nil, in, p, i)) + ")"
}

func appendTask(text []byte, in *pointers.Instance, p *pointers.Decomposition, i int) []byte {
	text = append(text, in.Domain.TaskName(p.Nodes[i].Task)...)
	for _, o := range p.ArgsOf(i) {
		text = append(append(text, ' '), in.Objects[o].Name...)
	}
	return text
}
