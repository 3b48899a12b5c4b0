package export_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"bfgp/internal/checker"
	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
	"bfgp/internal/testkit"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

// In tanks, steps read undefined numbers in every place that they can, and change one number twice.
// Its lamps are for spellings. It has no decimal, so each problem decides the range of its numbers.
const tanksDomain = `(define (domain tanks) (:types tank pump lamp switch - device dam) (:constants main - device Mains - switch)
	(:predicates (open ?d - device) (full ?t - tank) (old ?x - (either tank dam))
		(lit ?l - lamp) (broken ?d - (either lamp switch)) (wired ?s - switch ?l - lamp))
	(:functions (level ?t - tank) (fee ?t - tank) (spilt) (watts ?l - lamp) (total) (total-cost))
	(:action Light :parameters (?l - lamp) :precondition (not (broken ?l)) :effect (and (lit ?l) (increase (total) (watts ?l))))
	(:action tip :parameters (?a ?b - tank) :precondition (or (open ?a) (> (level ?a) 1) (full ?b))
		:effect (and (increase (level ?b) (level ?a)) (assign (level ?a) 0) (increase (total-cost) (fee ?a))))
	(:action seep :parameters (?a ?b - tank)
		:effect (and (decrease (level ?a) 1) (decrease (level ?b) 1) (when (and (< (fee ?a) 2) (open ?b)) (increase (spilt) 1))))
	(:action seal :parameters (?a - tank) :precondition (exists (?t - tank) (and (> (level ?t) 0) (not (full ?t))))
		:effect (and (full ?a) (forall (?t - tank) (when (open ?t) (scale-up (spilt) 2))))))`

const tanksProgram = `
for l where goal lit(l):
    light(l)
for a, b in tank:
    if goal full(a) and can seal(a):
        seal(a)
    tip(a, b)
    if not can tip(b, a):
        seep(a, b)
`

// writer draws problems of tanks.
type writer struct{ *rand.Rand }

func (w writer) one(of ...string) string { return of[w.IntN(len(of))] }

func (w writer) tank(scope []string) string {
	return w.one(append(scope[:len(scope):len(scope)], "a", "b2", "été")...)
}

func (w writer) numeral() string {
	if w.IntN(12) == 0 {
		return w.one("0.1", "-.25", "1.50", "+2.", "15e-1", "0.333333333333333333", "1E-400", "2147483.649")
	}
	return w.one("0", "1", "2", "3", "-1", "+2", "3.0", "1e1", "20E-1", ".0", "007")
}

func (w writer) expr(depth int, leaves ...string) string {
	if depth == 0 || w.IntN(2) == 0 {
		return w.one(append(leaves, w.numeral(), "(spilt)", "spilt")...)
	}
	return fmt.Sprintf(w.one("(+ %s %s)", "(- %s %s)", "(* %s 2 %s)", "(+ (- %s) %s)", "(/ %s %s)"), w.expr(depth-1, leaves...), w.expr(depth-1, leaves...))
}

func (w writer) formula(depth int, scope ...string) string {
	sub := func() string { return w.formula(depth-1, scope...) }
	switch w.IntN(3 + 5*min(depth, 1)) {
	case 0:
		return fmt.Sprintf("(%s %s)", w.one("open", "full", "old"), w.tank(scope))
	case 1:
		return fmt.Sprintf("(not (= %s %s))", w.tank(scope), w.tank(scope))
	case 2:
		return fmt.Sprintf("(%s (%s %s) %s)", w.one("<", "<=", "=", ">=", ">"), w.one("level", "fee"), w.tank(scope), w.expr(1, "(total-cost)"))
	case 3:
		return "(not " + sub() + ")"
	case 4:
		v, of := w.one("?x", "?y"), w.one("tank", "tank", "tank", "(either tank tank)", "(either dam tank)")
		return fmt.Sprintf("(%s (%s - %s) %s)", w.one("forall", "exists"), v, of, w.formula(depth-1, append(scope, v)...))
	default:
		return fmt.Sprintf("(%s %s %s)", w.one("and", "or", "or", "imply"), sub(), sub())
	}
}

func (w writer) problem() string {
	facts := []string{"(= (spilt) 1)", w.one("", "(= (total-cost) 4)", "(= total-cost 0)"), w.one("", "", "", "(not (full b2))")}
	for _, tank := range []string{"a", "b2", "été"} {
		facts = append(facts, w.one("", "(open "+tank+")"), w.one("", "", "(and (full "+tank+"))"))
		for _, number := range []string{"level", "fee"} {
			if w.IntN(40) == 0 {
				facts = append(facts, fmt.Sprintf("(= (%s %s) 9223372036854775807)", number, tank))
			} else if w.IntN(6) > 0 {
				facts = append(facts, fmt.Sprintf("(= (%s %s) %s)", number, tank, w.numeral()))
			}
		}
	}
	sections := []string{
		w.one("", "(:domain tanks)"), w.one("", "(:requirements :adl :fluents)"), w.one("", "(:length (:serial 3))"),
		"(:objects " + w.one("", "a - device", "main - pump") + " a b2 été - tank" + w.one("", " loose", " d - (either dam)") + ")",
		"(:init " + strings.Join(facts, " ") + ")",
		"(:goal " + w.formula(2) + ")",
		w.one("", fmt.Sprintf("(:metric %s %s)", w.one("minimize", "maximize"), w.expr(2, "(total-cost)", "total-time", "(total-time)", "(level a)", "(fee b2)"))),
	}
	w.Shuffle(len(sections), func(i, j int) { sections[i], sections[j] = sections[j], sections[i] })
	return w.one("", `(in-package "PDDL")`) + "(define (problem p) " + strings.Join(sections, " ") + ")"
}

// spelt gives a problem other spaces, letter case and encoding, and sometimes a mistake.
func (w writer) spelt(problem string) string {
	words := regexp.MustCompile(`[()]|[^ ()]+`).FindAllString(problem, -1)
	stray := w.one("//", "#", "%x", "/*", "a//", ",", "[", "-", "–", "?z", ":x", "a", "not", "1.5", "1,5", "1.2.3", "1e-401", "0.12345678901234567891", "/", "1e19", "0x1", "()", "(full a)", "pump", "```", "(total-cost)")
	switch i := w.IntN(len(words)); w.IntN(8) {
	case 0:
		words = slices.Delete(words, i, i+1)
	case 1:
		words = slices.Insert(words, i, stray)
	case 2:
		words[i] = stray
	}
	var text strings.Builder
	for _, word := range words {
		if w.IntN(5) == 0 {
			word = strings.ToUpper(word)
		}
		text.WriteString(word + w.one(" ", " ", " ", "\t", "\r\n", "\r", "\u00a0", "\f", " ; (:a \"\n"))
	}
	if w.IntN(4) > 0 {
		return w.one("", "\ufeff") + text.String()
	}
	var data []byte
	order := []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian}[w.IntN(2)]
	for _, unit := range utf16.Encode([]rune("\ufeff" + text.String())) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// judged is what run says of a problem file, once validate and verify have agreed.
// The verdict is Unreadable if the translator refuses it.
func judged(t *testing.T, p *ram.Program, path string) (validate.Verdict, []byte) {
	text := testkit.Must(source.Read(path)).Text
	in, err := translator.ParseProblem(p.Domain, path, text)
	if err != nil {
		return validate.Unreadable, nil
	}
	verdict, plan := reference(t, p, in, 0)
	if failure := validate.Explain(t.Context(), p, in, validate.Options{}); (failure == nil) != (plan != nil) {
		t.Fatalf("%s\nrun says %s, and validate %v", text, verdict, failure)
	}
	m := ram.NewMachine(p)
	m.Record = true
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	m.Resume(budget)
	var steps []byte
	for _, a := range m.Plan() {
		steps = format.AppendAction(steps, in, a)
	}
	_, cost, err := checker.Text(t.Context(), in, "plan", string(steps))
	own, _ := m.Cost()
	sameCost := own != nil && cost != nil && own.Cmp(cost) == 0 && strings.Contains(string(plan), fmt.Sprintf("; cost = %s ", format.Number(cost)))
	if verdict != validate.Overflow && (err == nil) != (plan != nil) || plan != nil && !sameCost {
		t.Fatalf("%s\nrun says %s at %v:\n%s\nand verify %v at %v", text, verdict, own, plan, err, cost)
	}
	return verdict, plan
}

func TestOneVerdictAndOneCostForOneInput(t *testing.T) {
	t.Parallel()
	tree := testkit.Must(pseudo.Parse(testkit.Must(translator.ParseDomain("tanks", tanksDomain)), "tanks", tanksProgram))
	p, path := testkit.Must(tree.Lower()), filepath.Join(t.TempDir(), "problem.pddl")
	readable, causes := spellings()
	problems := slices.Concat(readable, slices.Sorted(maps.Keys(causes)))
	for i := range 600 {
		w := writer{rand.New(rand.NewPCG(uint64(*firstSeed), uint64(i)))}
		problems = append(problems, w.spelt(w.problem()))
	}
	verdicts, plans := make([]validate.Verdict, len(problems)), make([][]byte, len(problems))
	seen := map[validate.Verdict]int{}
	for i := range problems {
		if err := os.WriteFile(path, []byte(problems[i]), 0o666); err != nil {
			t.Fatal(err)
		}
		verdicts[i], plans[i] = judged(t, p, path)
		seen[verdicts[i]]++
		_, bad := causes[problems[i]]
		if (bad || i < len(readable)) && bad != (verdicts[i] == validate.Unreadable) {
			t.Errorf("%.300s\nrun says %s", problems[i], verdicts[i])
		}
	}
	t.Log(seen)
	fractions := 0
	for _, plan := range plans {
		fractions += bytes.Count(plan, []byte("."))
	}
	if fractions < 10 {
		t.Errorf("only %d costs are not whole", fractions)
	}
	if min(seen[validate.Solved], seen[validate.Incorrect], seen[validate.Unreadable]) < 50 || seen[validate.Overflow] == 0 {
		t.Errorf("too few of some verdict: %v", seen)
	}
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		for i, got := range c.run(t, tree, problems) {
			refused := got.Status == 2 && len(got.Stdout) == 0 && strings.Contains(string(got.Stderr), causes[problems[i]])
			if verdicts[i] == validate.Unreadable && !refused || verdicts[i] != validate.Unreadable && !got.matches(plans[i]) {
				t.Errorf("%s\ngot %v\nwant %s\n%s", strings.Join(strings.Fields(strings.ReplaceAll(problems[i], "\x00", "")), " "), got, verdicts[i], plans[i])
			}
		}
	})
}
