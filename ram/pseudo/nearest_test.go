package pseudo_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/ram/pseudo"
)

// Keys that are lengths of paths are sought outward, or within the best so far.
func TestTheNearestMatchIsTheBest(t *testing.T) {
	seen, runs := coverage{}, *rounds/16
	for seed := range runs {
		r := random.New(house(), seed)
		pick := func(from ...string) string { return from[r.IntN(len(from))] }
		key := "minimizing distance " + pick("from r to x", "from x to r", "from start to x") + " along " +
			pick("door", "passable", "(a, b where door(a, b) costing (count k where lies(k, b)))")
		keys := pick(key, key, "preferring lit(x) "+key, key+" maximizing (count z where door(y, z))")
		query := pick("x in room, y in room", "y in room, x in room") + " where " + pick("door(x, y)", "not lit(x) and door(y, x)", "shut(y) and lies(_, x)") + " " + keys
		use := pick("visit(r, start)", "make lit(r)", "if far(r, start, 1): dim(r)")
		text := strings.NewReplacer("QUERY", query, "USE", use).Replace(`
for start in room, r in room:
  USE
to visit(r in room, start in room):
  find QUERY
  light(x)
  dim(y)
to make lit(r):
  find start where at(start)
  choose QUERY
  light(x)
  if shut(y): light(r)
define passable(a, b): door(a, b) and not lit(b)
define far(r in room, start in room, n in number): some ` + strings.Replace(query, " where ", " where (n == 0 or far(x, start, n - 1)) and ", 1))
		seen.add(judge(t, fmt.Sprint("seed ", seed), testkit.Must(pseudo.Parse(house(), "nearest", text)), sometimesPadded(seed, r.Instance())))
	}
	seen.require(t, coverage{"ran": runs / 2})
}
