package session

import (
	"strings"
	"testing"
	"time"

	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
)

func (r *testServer) console() *admin.Console {
	h := r.host
	return &admin.Console{Worlds: r.host.Worlds, World: h.World, Store: h.Store, Passwords: h.Passwords, Log: h.Log, Lifetime: r.ctx}
}

// admin runs a command as the server's owner, and returns what it prints.
func (r *testServer) admin(line string) string {
	r.Helper()
	var out strings.Builder
	r.must(r.console().Run(r.ctx, admin.Caller{Caller: permit.Caller{IsOwner: true}}, admin.SplitArgs(line), &out))
	r.passes(commitTime)
	return out.String()
}

func TestAdminsReachAGuestsNameInAnyCase(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.arrive("Élan").escapes().quits()
		// An earlier format of the database left this column empty.
		r.tamper(`UPDATE bests SET name_shape = ''`)
		r.restart()
		bob := r.keyed("Bob").does("top").reads("Élan")
		r.admin("unrank élan")
		bob.skips().does("top").misses("Élan")
		r.admin("rerank ÉLAN")
		bob.does("top").reads("Élan")
		r.admin("erase éLAN --yes")
		bob.skips().does("top").misses("Élan")
	})
}

func TestARenamedOrErasedNameLeavesEveryReplay(t *testing.T) {
	onServer(t, func(r *testServer) {
		rude, bob := r.keyed("Rude"), r.keyed("Bob")
		rude.escapes()
		bob.escapes().does("replay 2").reads("Rude")
		r.admin("rename rude Crude")
		r.admin("rename crude Robin")
		bob.skips().does("replay 1\nreplay 2").misses("ude").reads("Robin at 0,1", "As Bob saw it", "Robin")
		r.admin("erase robin --yes")
		bob.skips().does("replay 2").misses("ude").misses("Robin").reads("Someone")
	})
}

func TestAnEventTellsOfItsLastMinuteAndOfTies(t *testing.T) {
	for game, want := range map[string][2]string{
		"catacomb 5": {"escape now", "A tie goes to more health"},
		"descent":    {"escape now", "A tie goes to more gold"},
		"arena easy": {"retire now", "A tie goes to whoever finished first"},
	} {
		t.Run(game, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				r.admin("schedule " + game + " --at now --for 5m")
				go r.console().AnnounceEvents()
				ann := r.keyed("Zoë").does("event").reads(want[1]).does("play event").reads("your one try", want[1]).skips()
				ann.waits(4 * time.Minute).misses("play event").reads(want[0])
				if results := r.admin("results"); !strings.HasPrefix(results, "\ufeffrank,hero") {
					r.Errorf("the results are %q", results)
				}
			})
		})
	}
}

func TestAHeldRunTakesItsHerosNewNameAtOnce(t *testing.T) {
	onServer(t, func(r *testServer) {
		rude, bob := r.keyed("Rude").types("play private 5"), r.keyed("Bob")
		rude.types("invite Bob")
		bob.types("join Rude").reads("Also here: Rude")
		r.admin("rename rude Robin")
		bob.skips().types("look").misses("Rude").reads("Also here: Robin")
	})
}
