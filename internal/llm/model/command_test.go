package model

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"bfgp/internal/limits/outage"
)

func TestCommand(t *testing.T) {
	t.Setenv(OpenAIKeyVariable, key)
	t.Setenv(KeyVariable, key+"-and-more")
	for _, c := range []struct {
		line, reply, err string
		outage           bool
	}{
		{line: "tr a-z A-Z | head -c 6", reply: "$(TRUE"},
		{line: "echo $OPENAI_API_KEY $BFGP_MODEL_KEY", reply: "[key] [key]\n"},
		{line: "./no-such-model", err: "exit status 127"},
		{line: "echo no " + key + " >&2; exit 3", err: "exit status 3: no [key]", outage: true},
		{line: "echo prompt is too long; exit 1", err: ErrTooLong.Error()},
		{line: "sleep 600 | cat", err: "no reply within", outage: true},
		{line: "yes", err: "over the limit"},
	} {
		command := &Command{Line: c.line}
		if strings.HasPrefix(c.line, "sleep") {
			command.Timeout = 50 * time.Millisecond
		}
		reply, _, err := command.Ask(t.Context(), "$(true)")
		if reply != c.reply || (err != nil) != (c.err != "") || !strings.Contains(fmt.Sprint(err), c.err) ||
			errors.Is(err, outage.Err) != c.outage {
			t.Errorf("%s: got %q, %v", c.line, reply, err)
		}
	}
}
