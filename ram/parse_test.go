package ram_test

import (
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
)

func TestListingsReadBack(t *testing.T) {
	plain, odd := yard(), yard()
	odd.Types[1].Name, odd.Constants[0].Name, odd.Schemas[0].Name = "a type, (odd)_1", "ptr_cart_0", "goto"
	odd.Functions[0].Name, odd.Functions[1].Name, odd.Functions[2].Name = "goal", "2-way-", "\"é\n"
	for seed := range 400 {
		d := []*pointers.Domain{plain, odd}[seed%2]
		text := random.New(d, seed).WithPatterns().Listing(12).String()
		if p, err := ram.Parse(d, "x", text); err != nil || p.String() != text {
			t.Fatalf("%v in\n%s", err, text)
		}
	}
}

func TestListingsAsPeopleTypeThem(t *testing.T) {
	const clean = "0. drive(ptr_cart_0,gate,ptr_place_0)\n1. inc(ptr_place_0)\n2. goto(0,!((zf=1)(cf=0)))\n3. end\n"
	for _, text := range []string{
		strings.ToUpper(clean), strings.TrimSpace(clean), "\uFEFF" + clean, "# café\n\n" + clean + "; done",
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", " \r"), strings.ReplaceAll(clean, ",", ",\u00A0"),
		strings.NewReplacer("0. ", "", "1. ", "7: ", "2. ", "\t").Replace(clean),
	} {
		if p, err := ram.Parse(yard(), "x", text); err != nil || p.String() != clean {
			t.Errorf("%q: %v\n%v", text, err, p)
		}
	}
}

func TestListingMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "x:1:1: the program has no lines",
		"end shutt(P0)":               `x:2:1: unknown action "shutt"; did you mean "shut"?`,
		"test(opn(P0))":               `x:1:6: unknown function "opn"; did you mean "open"?`,
		"inc(ptr_plaec_0)":            `x:1:5: unknown type "plaec"; did you mean "place"?`,
		"inc(ptr_place)":              `x:1:5: a pointer is written ptr_<type>_<number>, not "ptr_place"`,
		"inc(gate)":                   "x:1:1: only a pointer can move",
		"shut(P0,P1)":                 "x:1:1: shut takes 1 arguments, not 2",
		"shut(C0)":                    "x:1:1: argument 1 of shut: ptr_cart_0 has type cart, not place",
		"set(P0,C0)":                  "x:1:1: ptr_place_0 and ptr_cart_0 have different types",
		"goto(2,!(ZERO)) end":         "x:1:1: there is no line 2: lines count from 0 to 1",
		"end if(ZERO,0)":              "x:2:1: an if only jumps forward",
		"for(P0++,1) end":             "x:1:1: line 1 is not the endfor of this for",
		"test(goal(load(C0)))":        "x:1:1: load is a number; an atom must stand here, or in goal(…) a comparison",
		"test(wanted(<(load(C0),3)))": `x:1:1: a wanted number needs a pattern with exactly one "_"`,
		"test(goal(<(load(P0),_)))":   "x:1:1: argument 1 of load: ptr_place_0 has type place, not thing",
		"test(goal(<(3)))":            "x:1:11: < cannot have 1 operands",
		"travel(open(P0))":            "x:1:1: no action is a move of open",
		"inc(P0":                      `x:1:16: expected ")", found the end of the line`,
		"end,end":                     `x:1:4: expected the end of the line, found ","`,
		strings.Repeat("end ", 2e4+1): "x:20001:4: the program has more lines than the limit of 20000",
	} {
		if _, err := ram.Parse(yard(), "x", listing(text)); err == nil || err.Error() != want {
			t.Errorf("%.40s\n got %v\nwant %s", text, err, want)
		}
	}
}

// FuzzParse checks that whatever is accepted reads back and runs.
func FuzzParse(f *testing.F) {
	d := yard()
	in := random.New(d, 1).Instance()
	for seed := range 8 {
		f.Add(random.New(d, seed).WithPatterns().Listing(6).String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ram.Parse(d, "x", text)
		if err != nil {
			return
		}
		if again, err := ram.Parse(d, "x", p.String()); err != nil || !slices.EqualFunc(p.Lines, again.Lines, ram.Instruction.Equal) {
			t.Fatalf("%v in\n%v", err, p)
		}
		loaded(t, ram.NewMachine(p), in).Run(t.Context(), 1000)
	})
}
