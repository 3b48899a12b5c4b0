package vectors

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bfgp/pointers"
)

func parse(t *testing.T, text string) *Examples {
	t.Helper()
	x, err := Parse("f", text)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestSpellings(t *testing.T) {
	for text, lines := range map[string][2]int{
		`{"in": [3,-1], "out": [3]}` + "\n" + `{"in": [], "out": []}`:                 {1, 2},
		"\r\n" + `{"out":[3.0],"in":[3,-1.00]}` + "\r\n\r\n" + `{"in":[],"out":[]}`:   {2, 4},
		`{"in": [3,-1], "out": [3]}` + "\r" + `{"in": [], "out": []}` + "\r":          {1, 2},
		"[\n{\n\"in\": [3,\n-1],\n\"out\": [3]\n},\n" + `{"in": [], "out": []}` + "]": {2, 7},
	} {
		want := []example{{"f", lines[0], []int64{3, -1}, []int64{3}, nil}, {"f", lines[1], nil, nil, nil}}
		if got := parse(t, text).all; !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	const first = `{"in": [1], "out": [1]}` + "\n"
	for _, c := range [][2]string{
		{" \n", "f:1:1: there are no examples"},
		{first + `{"in": [1, 2.5], "out": []}`, "f:2:12: expected a whole number in plain digits, found 2.5"},
		{first + `{"in": [1.0e3], "out": []}`, "f:2:9: expected a whole number"},
		{first + `{"in": ["1"], "out": []}`, `f:2:9: expected a whole number in plain digits, found "1"`},
		{first + `{"in": [[1]], "out": []}`, "f:2:12: a number must follow the inner list"},
		{first + `{"in": [1, [2]], "out": []}`, "f:2:12: expected a whole number in plain digits, found ["},
		{first + `{"in": [[1], [2]], "out": []}`, "f:2:14: expected a whole number in plain digits, found ["},
		{first + `{"in": [[1], 2, 3], "out": []}`, "f:2:17: there may be only one list and one number"},
		{first + `{"in": [ [], 2], "out": []}`, `f:2:8: this "in" is a list with a second argument, but that of line 1 is a list alone`},
		{first + `{"in": [9223372036854775808]}`, "f:2:9: expected a number that fits"},
		{first + `{"in": [-9223372036854775808]}`, "f:2:9: expected a number that fits"},
		{first + `{"in": 1, "out": []}`, "f:2:8: expected a list"},
		{first + `{"in": [], "out": null}`, "f:2:19: expected a list, a number, true or false, found null"},
		{first + `{"in": [], "out": 0}`, `f:2:19: this "out" is a number, but that of line 1 is a list`},
		{first + `{"input": []}`, `f:2:2: expected "in" or "out", found "input"`},
		{first + `{"in": [], "in": []}`, `f:2:12: the example has a second "in"`},
		{first + `{"in": []}`, `f:2:1: the example has no "out"`},
		{first + `{'in': []}`, `f:2:2: this is not JSON (found '\'')`},
		{first + `{"in": [1 2]}`, "f:2:11: this is not JSON (found '2')"},
		{first + `{"in": [1, x]}`, "f:2:12: this is not JSON (found 'x')"},
		{first + `{"in": [1` + "\n", "f:2:10: the file ends"},
		{first + `7`, "f:2:1: expected an example"},
		{strings.Repeat("[", 1e6), "f:1:2: expected an example"},
		{"```json\n", "f:1:1: this is a Markdown code fence"},
		{`{"in": [` + strings.Repeat("1,", maxLength) + "1]}", "f:1:20009: the list is over the limit"},
	} {
		if _, err := Parse("f", c[0]); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%.70q: got %v, want %s", c[0], err, c[1])
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"in": [3,1.0], "out": [1]} [{"out": [], "in": []}]`)
	f.Fuzz(func(t *testing.T, text string) {
		x, err := Parse("f", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") {
				t.Fatalf("no position in %v", err)
			}
		} else if _, err := x.Tasks(x.Form()).LoadAll(t.Context()); err != nil {
			t.Fatal(err)
		}
	})
}

func TestForms(t *testing.T) {
	for _, c := range []struct {
		in, out, calls string
		shape, program Form
	}{
		{"[2,1]", "[1,2]", "swap", InPlace, InPlace},
		{"[2,1]", "[2,3]", "add store", InPlace, InPlace},
		{"[2,1]", "[2,1]", "append", InPlace, Appended},
		{"[2,1]", "[]", "swap", Appended, InPlace},
		{"[2,1]", "[5]", "square add", Single, Single},
		{"[2,1]", "[2]", "append", Single, Appended},
		{"[2]", "[1]", "increment", InPlace, Single},
		{"[2,1]", "3", "swap append", Number, Number},
		{"[2,1]", "false", "", Truth, Truth},
	} {
		var calls []pointers.SchemaID
		for id, s := range Domain().Schemas {
			if slices.Contains(strings.Fields(c.calls), s.Name) {
				calls = append(calls, pointers.SchemaID(id))
			}
		}
		x := parse(t, fmt.Sprintf(`{"in": %s, "out": %s}`, c.in, c.out))
		if x.Form() != c.shape || x.FormOf(calls) != c.program {
			t.Errorf("%+v: got %d and %d", c, x.Form(), x.FormOf(calls))
		}
	}
}

func TestUninstructiveExamples(t *testing.T) {
	for text, want := range map[string]string{`{"in": [1], "out": [1]}`: "two numbers", `{"in": [1, 2], "out": []}`: "not empty"} {
		if err := parse(t, text).CheckInstructive(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestConstantsAndKitsMatchTheDomain(t *testing.T) {
	d := Domain()
	got := []string{d.Types[Cell].Name, d.Types[slot].Name}
	for _, f := range []pointers.FuncID{evenInput, evenIndex, value, result, indexOf, outputLength, output, rank} {
		got = append(got, d.Functions[f].Name)
	}
	if want := "cell slot even-input even-index value result index-of output-length output rank"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func ExampleParse() {
	x, _ := Parse("evens.jsonl", `{"in": [3,4,6], "out": [4,6]}`)
	problem := x.Tasks(x.Form()).Problems[0]
	in, _ := problem.Load()
	fmt.Println(problem.Name, len(in.Members(Cell)), x.Form() == Appended)
	// Output: evens.jsonl:1 3 true
}
