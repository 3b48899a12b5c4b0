package report_test

import (
	"context"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bfgp/domains"
	"bfgp/internal/report"
	"bfgp/internal/testkit"
	"bfgp/validate"
)

const hostile = `</script><img src=x onerror="document.title='hit'">/*SCRIPT*/`

// page reports on 10,000 problems, with a program that is right for one ball only.
func page(t *testing.T) []byte {
	t.Helper()
	gripper, _ := domains.Find("gripper")
	sizes := make([]int, 10_000)
	for i := range sizes {
		sizes[i] = 1 + i%20
	}
	tasks := testkit.Must(gripper.Tasks(sizes, 1))
	tasks.Problems[0].Name = hostile
	p := testkit.Must(report.New(tasks.Domain, hostile, "# "+hostile+`
for b, dest where goal at(b, dest):
    find from, g where at(b, from) and free(g)
    pick(b, from, g)
    travel at_robby to dest
    drop(b, dest, g)
`))
	summary := testkit.Must(validate.Stream(t.Context(), p.Program, tasks.Problems, validate.Batch{Profile: p.Program}, func(r validate.Result) error {
		p.Add(r)
		return nil
	}))
	if err := p.Explain(t.Context(), summary.Smallest, tasks.Problems, validate.Batch{}); err != nil {
		t.Fatal(err)
	}
	return testkit.Must(p.HTML(summary))
}

// user clicks through the page, and writes down what it shows.
const user = `<script>
const seen = [], text = (s) => $(s).textContent;
seen.push(document.title, document.images.length, text("#shown"), text("#results td"), text("#code tbody tr:nth-child(4)"));
$("#by-objects").click(); $("#by-objects").click();
seen.push(text("#results td:nth-child(3)"));
$("#next").click();
seen.push(text("#shown"));
$("#filter").value = "SOLVED"; $("#filter").oninput();
seen.push(text("#shown"));
for (let i = 0; i < 4; i++) $("#action").click();
seen.push(text("#code .current td"), text("#now").split("\n").pop(), $("#steps path.bad").getAttribute("d").split("M").length - 1);
add(document.body, "output", seen.join("|"));
</script></body>`

func TestPageInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "report.html")
	if err := os.WriteFile(file, []byte(strings.Replace(string(page(t)), "</body>", user, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom := testkit.Must(exec.CommandContext(ctx, browser, append(args, "--user-data-dir="+filepath.Join(dir, "profile"), "file://"+file)...).Output())
	match := regexp.MustCompile(`(?s)<output>(.*)</output>`).FindSubmatch(dom)
	if match == nil {
		t.Fatal("the page's script did not run to its end")
	}
	// Every ball gets one pick: 500 × (1 + … + 20). All sizes but the first fail.
	want := []string{hostile, "0", "1 to 100 of 10,000", hostile, "4105,000    pick(b, from, g)", "24", "101 to 200 of 10,000",
		"1 to 100 of 500", "4", "skipped (pick b1 rooma left): the precondition (at_robby rooma) is false", "19"}
	if got := html.UnescapeString(string(match[1])); got != strings.Join(want, "|") {
		t.Errorf("got  %s\nwant %s", got, strings.Join(want, "|"))
	}
}
