package repair

import (
	"reflect"
	"testing"

	"bfgp/internal/testkit"
)

// quartic sorts, and then again for each pair of numbers.
const quartic = `for a in object:
    for b in object:
        for i, j where vector(i) < vector(j):
            swap(i, j)
`

func TestAnExplosiveRepairGivesWayToATameOne(t *testing.T) {
	examples := generate("sorting", 3, 5, 6, 7, 8, 9)
	listing := testkit.Must(repairText(t.Context(), quartic, examples, Options{})).Program.String()
	for name, text := range map[string]string{
		"pseudo-code": damaged(quartic, "swap(i, j)", "swap(i, i)"),
		"listing":     damaged(listing, "swap(", "set("),
	} {
		t.Run(name, func(t *testing.T) {
			r := testkit.Must(repairText(t.Context(), text, examples, Options{Threads: 1}))
			if r.Stop != Repaired || r.Explosive || r.Passed != len(examples) {
				t.Fatalf("%v, explosive %v, with %d passed, by %v", r.Stop, r.Explosive, r.Passed, r.Edits)
			}
			checkSolves(t, testkit.Must(r.Rewrite(text)), generate("sorting", 100)) // too long for four loops
			if again := testkit.Must(repairText(t.Context(), text, examples, Options{Threads: 3})); !reflect.DeepEqual(again, r) {
				t.Errorf("three threads gave %v by %v, and one %v by %v", again.Stats, again.Edits, r.Stats, r.Edits)
			}
		})
	}
}

func TestAnExplosiveRepairIsKeptIfThereIsNoOther(t *testing.T) {
	examples, text := generate("sorting", 3, 5, 6, 7, 8, 9), damaged(quartic, "swap(i, j)", "swap(i, ??)")
	r := testkit.Must(repairText(t.Context(), text, examples, Options{HolesOnly: true}))
	if r.Stop != Repaired || !r.Explosive || r.Passed != len(examples) || testkit.Must(r.Rewrite(text)) != quartic {
		t.Errorf("%v, explosive %v, with %d passed:\n%s", r.Stop, r.Explosive, r.Passed, r.Tree)
	}
	if r := testkit.Must(repairText(t.Context(), quartic, examples, Options{})); r.Stop != AlreadyRight {
		t.Errorf("a slow program that is right was %v, by %v", r.Stop, r.Edits)
	}
}
