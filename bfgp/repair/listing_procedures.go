package repair

import (
	"context"
	"slices"
	"strings"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// asTree repairs a listing that has procedures, registers, marks or stretches, which the
// edits of lines do not know. It mends the recovered pseudo-code, and lowers that anew.
func asTree(ctx context.Context, given Result, examples []*pointers.Instance, o Options) (Result, error) {
	r, err := Tree(ctx, pseudo.Recover(given.Program), examples, o)
	if err != nil {
		return r, err
	}
	if r.Passed <= given.Passed {
		given.Stop, given.Stats = r.Stop, r.Stats
		return given, nil
	}
	r.Tree, r.Origins = nil, slices.Repeat([]int{-1}, len(r.Program.Lines))
	return r, nil
}

// relisted is the text of such a repair. No line has its place any more, so all comments go to the top.
func relisted(source []string, p *ram.Program) (out []string) {
	for _, line := range source {
		if m := listingLine().FindStringSubmatch(line); m != nil && strings.TrimSpace(m[5]) != "" {
			out = append(out, strings.TrimSpace(m[5]))
		}
	}
	return append(out, splitLines(p.String())...)
}
