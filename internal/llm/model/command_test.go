package model

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestCommand(t *testing.T) {
	for _, c := range []struct{ line, reply, err string }{
		{line: "tr a-z A-Z | head -c 6", reply: "$(TRUE"},
		{line: "echo " + key, reply: "[key]\n"},
		{line: "echo no " + key + " >&2; exit 3", err: "exit status 3: no [key]"},
		{line: "echo prompt is too long; exit 1", err: ErrTooLong.Error()},
		{line: "sleep 600 | cat", err: "no reply within"},
		{line: "yes", err: "over the limit"},
	} {
		command := &Command{Line: c.line, Key: key}
		if strings.HasPrefix(c.line, "sleep") {
			command.Timeout = 50 * time.Millisecond
		}
		reply, _, err := command.Ask(t.Context(), "$(true)")
		if reply != c.reply || (err != nil) != (c.err != "") || !strings.Contains(fmt.Sprint(err), c.err) {
			t.Errorf("%s: got %q, %v", c.line, reply, err)
		}
	}
}
