package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/llm/model"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/modeltest"
	"bfgp/internal/testkit/sandboxtest"
)

const lightAll = "```pseudo\nfor l in lamp:\n    light(l)\n```"

// modelSession runs commands in a folder of its own, with none of the user's keys.
type modelSession struct {
	t           *testing.T
	dir         string
	environment []string
}

func newModelSession(t *testing.T) *modelSession {
	t.Helper()
	s := &modelSession{t: t, dir: t.TempDir(), environment: model.WithoutKeys(os.Environ())}
	for name, value := range testkit.Must(sandboxtest.Environment(t.TempDir())) {
		s.environment = append(s.environment, name+"="+value)
	}
	return s
}

func (s *modelSession) write(name, text string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// run wants a status, and some texts on stdout or stderr.
func (s *modelSession) run(line string, status exitStatus, texts ...string) {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), "bfgp", strings.Fields(line)...)
	cmd.Dir, cmd.Env = s.dir, s.environment
	output, err := cmd.CombinedOutput()
	missing := slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(string(output), text) })
	if cmd.ProcessState.ExitCode() != int(status) || missing {
		s.t.Errorf("%s: %v\n%s\nwant status %d and %q", line, err, output, status, texts)
	}
}

const askLamps = "synth lamps --method sketch --model m"

func TestKeysReachOnlyTheirOwnServers(t *testing.T) {
	s := inReleased(t)
	gateway := modeltest.Start(t, modeltest.Reply(lightAll))
	other := modeltest.Start(t, modeltest.Reply(lightAll), modeltest.Reply(lightAll))
	s.environment = append(s.environment, "OPENAI_API_KEY=for-the-gateway", "OPENAI_BASE_URL="+gateway.URL)
	s.run(askLamps+" --model-url "+other.URL, exitYes)
	s.environment = append(s.environment, "BFGP_MODEL_KEY=for-the-other")
	s.run(askLamps+" --model-url "+other.URL, exitYes)
	s.run(askLamps, exitYes)
	var got []string
	for _, request := range slices.Concat(other.Requests(), gateway.Requests()) {
		got = append(got, request.Authorization)
	}
	if want := []string{"", "Bearer for-the-other", "Bearer for-the-gateway"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStatusesOfAFailingServer(t *testing.T) {
	s := inReleased(t)
	serving := func(step http.HandlerFunc) string { return " --model-url " + modeltest.Start(t, step).URL }
	down := modeltest.Status(200, `{"error":{"code":503,"message":"no provider"}}`, "Retry-After", "86400")
	s.run(askLamps+serving(down), exitOutage, "no provider")
	s.run("heuristic synth post --json --model m"+serving(down), exitOutage, "no provider", `"status": "failed"`)
	s.run(askLamps+serving(modeltest.Status(401, "who?")), exitInput, "BFGP_MODEL_KEY")
}

func TestATruncatedPromptIsSentAgainShorter(t *testing.T) {
	s := inReleased(t)
	truncated := modeltest.Status(200, `{"system_fingerprint":"fp_ollama","choices":[{"message":{"content":"What?"}}],"usage":{"prompt_tokens":2048}}`)
	server := modeltest.Start(t, truncated, modeltest.Reply(lightAll))
	s.run(askLamps+" --rounds 1 --max-reply-tokens 999 --model-url "+server.URL, exitYes, "read only 2048 tokens")
	prompts := server.Prompts()
	if len(prompts[1]) >= len(prompts[0]) || server.Requests()[1].MaxTokens != 999 {
		t.Errorf("%d bytes and then %d, with a cap of %d", len(prompts[0]), len(prompts[1]), server.Requests()[1].MaxTokens)
	}
}
