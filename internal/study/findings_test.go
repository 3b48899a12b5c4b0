package study

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

func TestFindingsOfASynthesis(t *testing.T) {
	separator := strings.Trim(string(testkit.Must(json.Marshal(string(filepath.Separator)))), `"`)
	for _, c := range []struct {
		answer     string
		generality Generality
		finding    string
	}{
		{`{"status": "solved"}`, "", ""},
		{`{"status": "solved", "generated": {"solved": 0}}`, "", ""},
		{`{"status": "solved", "generated": {"solved": 40}}`, Passed, ""},
		{`{"status": "solved", "generated": {"solved": 40, "unseen": ["left"]}}`, Partly, ""},
		{`{"status": "solved", "generated": {"solved": 40, "no_larger": true}}`, Partly, ""},
		{`{"status": "solved", "generated": {"solved": 30, "doubtful": 2}}`, InDoubt, ""},
		{`{"status": "solved", "generated": {"doubtful": 2, "counterexample": {"file": "study/failures/a.pddl", "reason": "it loops"}}}`,
			NotGeneral, "not general: it fails failures/a.pddl: it loops"},
		{`{"status": "exhausted", "cause": {"kind": "lookahead", "example": "a/training/p.pddl"}}`, "", "no program: lookahead, in training/p.pddl"},
	} {
		var a synthAnswer
		if err := json.Unmarshal([]byte(strings.ReplaceAll(c.answer, "/", separator)), &a); err != nil {
			t.Fatal(err)
		}
		if l := a.learning("a", "study"); l.Generality != c.generality || l.Finding() != c.finding {
			t.Errorf("%s gives %q and %q", c.answer, l.Generality, l.Finding())
		}
	}
}
