package scramble

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const domain = `; Comments (even this one) go.
(DEFINE (domain Post)
  (:types van bike - vehicle town)
  (:constants depot hub)
  (:predicates (at ?v - vehicle ?t - town) (road ?a ?b - town))
  (:functions (fuel ?v) (total-cost) - number)
  (:action drive :parameters (?v -vehicle ?a ?b - town)
    :precondition (and (AT?v ?a) (>= (fuel ?v) -1))
    :effect (increase (total-cost) 2))
  (:action wait))`

// unscrambled gives the words their names back and puts them on one line.
func unscrambled(s *scrambler, text string) string {
	var pairs []string
	for old, name := range s.names {
		pairs = append(pairs, name, old)
	}
	return strings.Join(strings.Fields(strings.NewReplacer(pairs...).Replace(text)), " ")
}

func TestEveryOrderAppearsAndNothingElseChanges(t *testing.T) {
	// Each list must come out in one of its forms, and in each of them for some seed.
	lists := [][]string{
		{"(:types van - vehicle", "(:types bike - vehicle", "(:types town - object"},
		{"(:constants depot hub)", "(:constants hub depot)"},
		{"(:predicates (at ?v - vehicle ?t - town) (road ?a ?b - town))", "(:predicates (road ?a ?b - town) (at ?v - vehicle ?t - town))"},
		{"(:functions (fuel ?v) - number (total-cost) - number)", "(:functions (total-cost) - number (fuel ?v) - number)"},
		{"(and (at ?v ?a) (>= (fuel ?v) -1))", "(and (>= (fuel ?v) -1) (at ?v ?a))"},
		{"(increase (total-cost) 2)) (:action wait))", "(:action wait) (:action drive :parameters (?v - vehicle ?a ?b - town)"},
	}
	seen := map[string]bool{}
	for seed := range uint64(30) {
		s := newScrambler(seed)
		text, err := s.text(domain)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"post", "vehicle", "depot", "road", "fuel", "drive", "?v ", "comments"} {
			if strings.Contains(text, name) {
				t.Errorf("%q is still in\n%s", name, text)
			}
		}
		plain := unscrambled(s, text)
		for _, forms := range lists {
			i := slices.IndexFunc(forms, func(form string) bool { return strings.Contains(plain, form) })
			if i < 0 {
				t.Fatalf("none of %q is in\n%s", forms, plain)
			}
			seen[forms[i]] = true
		}
	}
	if len(seen) != len(slices.Concat(lists...)) {
		t.Errorf("saw only %q", slices.Sorted(maps.Keys(seen)))
	}
}

func TestMalformedFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"(define (a)":  "never closed",
		"(define))":    "closes nothing",
		"":             "expected one (define",
		"(define) (b)": "expected one (define",
	} {
		if _, err := newScrambler(1).text(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAnExistingFolderIsNotWrittenTo(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "domain.pddl"), []byte(domain), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := Folder(dir, dir, 1); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("got %v, want a refusal", err)
	}
}
