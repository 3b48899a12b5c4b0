package repair

import (
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

func TestRewriteKeepsWhatWasTyped(t *testing.T) {
	const listing = `; One ball a trip.
 0:  inc( ptr_room_1 )   ; the far room

 1:  PICK(ptr_ball_0, ptr_room_0, ptr_gripper_0)
 2:  move(ptr_room_0, ptr_room_1)
# put it down
 3:  drop(ptr_ball_0, ptr_room_1, ptr_gripper_0)
 4:  move(ptr_room_1, ptr_room_0)
 5:  inc(ptr_ball_0) # next
 6:  goto(1, !((zf=1)(cf=0)))
 7:  end
# That is all.`
	const code = `# Serve everyone.

for Who where not served(Who):     #in order
  find a, b where origin(Who,a)
      and destin(Who,b)
  travel lift_at to a

  #  get in
  board(Who, a)
  travel lift_at to b
  DEPART(Who,b)

# That is all.
`
	continued := damaged(code, "for Who where", "for Who\n      where")
	for _, c := range []struct{ domain, given, want string }{
		{"miconic", damaged(continued, "board(Who, a)", "board(Who,b)"), continued},
		{"gripper", damaged(listing, "inc(ptr_ball_0)", "dec(ptr_ball_0)"), listing},
		{"gripper", damaged(listing, "# put it down\n", "# put it down\n 3:  end\n", " 3: ", " 4: ", " 4: ", " 5: ", " 5: ", " 6: "), listing},
		{"miconic", damaged(code, "board(Who, a)", "board(Who,b)"), code},
		{"miconic", damaged(code, "board(Who, a)", "??"), code},
		{"miconic", damaged(code, "  travel lift_at to b\n", ""), code},
		{"miconic", damaged(code, "  board", "  stop\n  board"), damaged(code, "\n  #  get in", "  # get in")},
	} {
		for _, style := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("\n", "\r\n"), strings.NewReplacer("\n  ", "\n\t")} {
			given, want := style.Replace(c.given), style.Replace(c.want)
			r := testkit.Must(repairText(t.Context(), given, generate(c.domain), Options{}))
			if got := testkit.Must(r.Rewrite(given)); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		}
	}
}
