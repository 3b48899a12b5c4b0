package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/modeltest"
)

// inReleased is a session in a copy of the released transcripts, with the heuristics beside them.
func inReleased(t *testing.T) *modelSession {
	t.Helper()
	s := newModelSession(t)
	for _, folder := range []string{"transcripts", "heuristics"} {
		if err := os.CopyFS(s.dir, os.DirFS("testdata/released/v1/"+folder)); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// contents maps the names of a folder's files to their texts.
func (s *modelSession) contents(folder string) map[string]string {
	files, texts := os.DirFS(filepath.Join(s.dir, folder)), map[string]string{}
	for _, name := range testkit.Must(fs.Glob(files, "*")) {
		texts[name] = string(testkit.Must(fs.ReadFile(files, name)))
	}
	return texts
}

func TestReleasedTranscriptsAndHeuristics(t *testing.T) {
	s := inReleased(t)
	for transcript, command := range map[string]string{
		"sketch": "synth lamps --method sketch",
		"pddl":   "heuristic synth post",
		"hddl":   "heuristic synth errands --samples 1",
	} {
		before := s.contents(transcript)
		s.run(command+" --json --transcript "+transcript, exitYes, `"rounds": 2`, `"tokens": 300`)
		if !maps.Equal(before, s.contents(transcript)) {
			t.Errorf("replaying changed %s", transcript)
		}
	}
	s.run("plan post/domain.pddl post/p1.pddl --heuristic post.go", exitYes, "(serve c)", "cost = 5")
	s.run("plan errands/domain.hddl errands/p1.hddl --heuristic errands.go", exitYes, "3 walk bank home")
}

func TestATranscriptOfAnotherDomainIsRefused(t *testing.T) {
	s := inReleased(t)
	s.run("heuristic synth errands --transcript new", exitNo, "01.reply.md")
	s.write("new/01.reply.md", "No code.")
	for name, text := range s.contents("errands") {
		s.write("chores/"+name, strings.NewReplacer("Errands", "chores", "errands", "chores").Replace(text))
	}
	s.run("heuristic synth chores --transcript hddl", exitInput, "another job", "Errands")
	s.run("heuristic synth chores --transcript new", exitInput, "another job")
	s.run("heuristic synth lamps --transcript pddl", exitInput, "another job")
}

func TestASavedOutageUsesUpNoRounds(t *testing.T) {
	s := inReleased(t)
	const command = "synth lamps --method sketch --rounds 2 --transcript outage"
	s.run(command, exitNo, "03.reply.md")
	server := modeltest.Start(t, modeltest.Reply(lightAll))
	for range 2 {
		s.run(command+" --model m --model-url "+server.URL, exitYes, "light(l)")
	}
}
