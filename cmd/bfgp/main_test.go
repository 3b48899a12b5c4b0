package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"bfgp/internal/testkit/sandboxtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bfgp": main})
}

// TestTranscripts runs testdata/*.txtar. Each starts with a copy of testdata/files.
func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			scripts, err := filepath.Abs("../../scripts")
			env.Setenv("SCRIPTS", scripts)
			env.Setenv("EXAMPLES", filepath.Join(scripts, "..", "examples"))
			variables, cacheErr := sandboxtest.Environment(filepath.Join(env.WorkDir, ".cache"))
			for name, value := range variables {
				env.Setenv(name, value)
			}
			return errors.Join(err, cacheErr, os.CopyFS(env.WorkDir, os.DirFS("testdata/files")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": isJSON, "untimed": untimed},
	})
}

// exits runs "exits STATUS bfgp ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// isJSON checks that "json FILE" holds exactly one object.
func isJSON(ts *testscript.TestScript, _ bool, args []string) {
	var object map[string]json.RawMessage
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &object))
}

// withoutSeconds takes out of some JSON what differs from run to run.
func withoutSeconds(text string) string {
	return regexp.MustCompile(`"seconds":[0-9.e-]+`).ReplaceAllString(text, `"seconds":0`)
}

// untimed runs "untimed FILE", which prints the file withoutSeconds.
func untimed(ts *testscript.TestScript, _ bool, args []string) {
	fmt.Fprint(ts.Stdout(), withoutSeconds(ts.ReadFile(args[0])))
}
