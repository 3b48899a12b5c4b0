package export_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// The parts of repeatedSearches. The places p and q are given, and a search binds some of t, c, x and y.
var (
	changes = []string{
		"toggle(p)", "toggle(q)", "travel walker to q", "for v in truck: travel in(v) to q", "for v in truck: tip(v, p)",
		"for v in truck, w in crate where in(w, q): lift(v, w)", "for w in crate where in(w, p): weigh(w)",
	}
	searchTests = []string{
		"open(x)", "not open(x)", "open(y)", "not open(y)", "walker(y)", "not seen(x)", "road(x, y)", "road(y, x)", "road(p, x)", "x != q",
		"in(t, x)", "in(c, x)", "in(c, y)", "not in(t, y)", "in(c, q)", "holds(t, c)", "not holds(t, c)", "load(c) < 0", "not goal open(x)",
		"(no z where road(x, z) and open(z))", "(no z where in(z, x))", "(some z where holds(t, z))", "(open(x) or walker(x))",
		"(no z, u where road(z, u) and open(u) and in(c, z))", "reachable in(t, x)", "can drive(t, x, y)",
	}
	searchKeys = []string{
		"", "", "minimizing distance walker(x)", "minimizing distance in(t, x)", "minimizing distance in(t, y)",
		"minimizing distance in(t, p)", "maximizing load(c)", "maximizing distance walker(y)",
	}
)

// What recursiveSearches adds: the marks tried, tied and depth, the numbers n and fuel, and named conditions.
var (
	ownChanges = []string{
		"mark tried(p)", "unmark tried(q)", "mark tied(p, q)", "unmark tied(q, p)", "depth(q) = depth(p) + 1", "n = 1 - n", "try", "try", "undo", "undo",
	}
	ownTests = []string{
		"tried(x)", "not tried(x)", "not tried(y)", "tied(p, x)", "tied(x, y)", "not tied(y, x)", "depth(x) > 0", "depth(x) > n", "depth(y) <= fuel",
		"load(c) < n", "leads-on(x, 1)", "not leads-on(y, n)", "(count z where tied(x, z)) == n", "distance from p to x along tied < 2",
	}
	ownKeys = []string{"minimizing depth(x)", "maximizing depth(y) - n", "preferring tried(x)", "preferring open(x) minimizing distance walker(x)"}
)

const ownDefinitions = `
for p in place, q in place:
  unmark tried(p)
  unmark tied(p, q)
  depth(q) = 0
for p in place, q in place:
  visit(p, q, 1)
define leads-on(a in place, n in number): tried(a) or n > 0 and (some z where road(a, z) and not open(z) and leads-on(z, n - 1))
`

// repeatedSearches draws a program for the yard that makes the same searches again and
// again while the state changes, and notes what they find.
func repeatedSearches(d *pointers.Domain, seed int) *pseudo.Tree {
	return parsedForYard(d, "for p in place, q in place:\n"+drawSearches(seed, changes, searchTests, searchKeys))
}

// recursiveSearches is repeatedSearches in a procedure that calls itself, with marks, numbers and stretches.
func recursiveSearches(d *pointers.Domain, seed int) *pseudo.Tree {
	searches := drawSearches(seed, slices.Concat(changes, ownChanges), slices.Concat(searchTests, ownTests, ownTests), slices.Concat(searchKeys, ownKeys))
	return parsedForYard(d, "to visit(p in place, q in place, fuel in number):\n  var n = fuel\n"+searches+
		"\n  if fuel > 0:\n    visit(q, p, fuel - 1)\n  if p == q:\n    keep\n  note(p)"+ownDefinitions)
}

func drawSearches(seed int, changes, searchTests, searchKeys []string) string {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	var lines []string
	for range 2 {
		binders := []string{"t in truck", "c in crate", "x in place", "y in place"}
		r.Shuffle(len(binders), func(i, j int) { binders[i], binders[j] = binders[j], binders[i] })
		binders = binders[:1+r.IntN(3)]
		names := ""
		for _, b := range binders {
			names += b[:1]
		}
		draw := func(parts []string) string {
			usable := slices.DeleteFunc(slices.Clone(parts), func(part string) bool {
				read := regexp.MustCompile(`\b[tcxy]\b`).FindAllString(part, -1)
				return strings.Trim(strings.Join(read, ""), names) != ""
			})
			return usable[r.IntN(len(usable))]
		}
		for range 2 {
			lines = append(lines, "  "+strings.Replace(draw(changes), ": ", ":\n    ", 1))
		}
		lines = append(lines, fmt.Sprintf("  if some %s where %s and %s %s:", strings.Join(binders, ", "), draw(searchTests), draw(searchTests), draw(searchKeys)))
		for _, name := range names {
			lines = append(lines, fmt.Sprintf("    note(%c)", name))
		}
	}
	// Ties between places are broken by the binders before them.
	lines = append(lines, []string{
		"  if some c in crate, x in place where in(c, x) minimizing distance walker(x):",
		"  if some c in crate, t in truck, x in place where in(c, x) and open(x) minimizing distance in(t, x):",
	}[r.IntN(2)], "    note(c)", "    note(x)")
	return strings.Join(lines, "\n")
}

// parsedForYard reads a program for d, which differs from the yard only in its names.
func parsedForYard(d *pointers.Domain, text string) *pseudo.Tree {
	plain := testkit.Must(translator.ParseDomain("yard", string(testkit.Must(os.ReadFile("testdata/yard.pddl")))))
	tree := testkit.Must(pseudo.Parse(plain, "searches", text))
	for _, mark := range tree.Domain.Functions[len(plain.Functions):] {
		d = d.WithMark(mark)
	}
	tree.Domain = d
	return tree
}
