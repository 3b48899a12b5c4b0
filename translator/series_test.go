package translator

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

// seriesSyntax is a domain, and the formats of a problem's parts.
type seriesSyntax struct {
	domain, problem, object string
	facts                   []string // of two objects and a value
}

var seriesSyntaxes = []seriesSyntax{{
	domain:  "[DOMAIN]: d [TYPES]: a:object b:object [FUNCTIONS]: p(?x:a,?y:object) f(?x:a,?y:object) [ACTIONS]: [ACTION]: up(?x:a) [EFFECTS]: (f(?x,?x)+=2)",
	problem: "[INSTANCE]: i [OBJECTS]: %[1]s [GOAL]: %[3]s [INIT]: %[2]s",
	object:  "%s:%s\n",
	facts:   []string{"\n(p(%s,%s)=1)%.0s", "(p(%s, %s)=0)%.0s", "\n(f(%s,%s)=%s)", " ( f(%s,%s) = %s )"},
}, {
	domain:  "(define (domain d) (:types a b) (:predicates (p ?x - a ?y)) (:functions (f ?x - a ?y)))",
	problem: "(define (problem i) (:domain d) (:objects %s) (:init %s) (:goal (and %s)))",
	object:  "%s - %s\n",
	facts:   []string{"\n    (p %s %s)%.0s", "(not (p %s %s))%.0s", "\n(= (f %s %s) %s)", "(=(f %s  %s)%s)"},
}}

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// randomSeries writes a few loops of facts, with now and then one that breaks the pattern.
func randomSeries(rng *rand.Rand, formats, names []string) string {
	var text strings.Builder
	for range 1 + rng.IntN(2) {
		format, column, step := oneOf(rng, formats...), rng.IntN(2), oneOf(rng, 1, 1, -1)
		for at := [2]int{rng.IntN(len(names)), rng.IntN(len(names))}; at[column] >= 0 && at[column] < len(names); at[column] += step {
			words := [3]string{names[at[0]], names[at[1]], fmt.Sprint(rng.IntN(3) * rng.IntN(100))}
			switch odd := &words[rng.IntN(3)]; rng.IntN(60) {
			case 0:
				*odd = strings.ToUpper(*odd)
			case 1:
				*odd += oneOf(rng, "0", ".5", " ", "9999999999999999999")
			case 2:
				words[2] = "-" + words[2]
			case 3:
				at[column] -= 2 * step * min(at[column], len(names)-1-at[column], 1)
			}
			fmt.Fprintf(&text, format, words[0], words[1], words[2])
		}
	}
	return text.String()
}

func TestSeriesReadAsSingleFactsDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, in := range seriesSyntaxes {
		d, read := testkit.Must(ParseDomain("d", in.domain)), 0
		const rounds = 1500
		for range rounds {
			var objects strings.Builder
			names, stem := make([]string, 2+rng.IntN(24)), oneOf(rng, "o", "O", "é", "floor-1", "a-name-that-is-longer-than-a-refrain")
			for i := range names {
				names[i] = fmt.Sprint(stem, i)
				typ := "a"
				if rng.IntN(80) == 0 {
					typ = "b"
				}
				fmt.Fprintf(&objects, in.object, names[i], typ)
			}
			text := fmt.Sprintf(in.problem, &objects, randomSeries(rng, in.facts, names), randomSeries(rng, in.facts, names))
			if _, err := checkBulk(t, d, text); err == nil {
				read++
			}
		}
		if read < rounds/4 || read == rounds {
			t.Errorf("%d of %d problems could be read; both kinds are wanted", read, rounds)
		}
	}
}
