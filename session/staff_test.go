package session

import (
	"strings"
	"testing"
)

const notStaff = "except to the staff"

// inStaffedHollow runs a test in a folder's realm, where Ann is an admin and Bob is a player.
func inStaffedHollow(t *testing.T, test func(r *testServer, ann, bob *client)) {
	onServer(t, func(r *testServer) {
		r.writeHollow()
		r.crash()
		r.start()
		ann := r.keyed("Ann").does("play hollow")
		bob := r.keyed("Bob").does("play hollow")
		r.admin("grant Ann")
		test(r, ann.skips(), bob.skips())
	})
}

func TestAStaffWordKeepsItsMeaningForAPlayer(t *testing.T) {
	inStaffedHollow(t, func(r *testServer, ann, bob *client) {
		bob.does("inspect reeve").misses("monster ").skips().does("goto den").misses("Old Tusk")
		for _, line := range []string{"load pie", "@load pie", "purge", "alias z advance bob 5\nz", "@goto den"} {
			bob.skips().does(line).reads(notStaff)
		}
		bob.does("help staff").misses("purge").skips().does("help").misses("help staff")
		ann.does("help").reads("help staff").does("help staff").reads("purge", "mortal")
		ann.does("inspect reeve").reads("monster ").skips().does("mortal inspect reeve").misses("monster ")
		if log := r.admin("audit"); strings.Count(log, "in hollow:") != 1 || !strings.Contains(log, "in hollow: inspect reeve") {
			t.Errorf("the audit log is:\n%s", log)
		}
	})
}

func TestStaffWorkIsInTheCharactersHistory(t *testing.T) {
	inStaffedHollow(t, func(r *testServer, ann, bob *client) {
		ann.does("load billhook to bob\npurge billhook from bob\nset bob gold 70")
		bob.reads("Ann changes your character: given a billhook", "a billhook taken away", "to 70")
		history := r.admin("character Bob hollow --history")
		for _, want := range []string{"+a billhook", "-a billhook", "+70 coins", "Ann (staff)"} {
			if !strings.Contains(history, want) {
				t.Errorf("the history lacks %q:\n%s", want, history)
			}
		}
	})
}

func TestUnseenStaffSeemOfflineUntilARevoke(t *testing.T) {
	inStaffedHollow(t, func(r *testServer, ann, bob *client) {
		ann.does("invis").reads("You are unseen")
		bob.skips().does("who\nlook\nwhere").misses("Ann").does("watch Ann").reads("Nobody called Ann is online")
		bob.does("tell Ann help")
		ann.reads("help")
		if !strings.Contains(r.admin("who"), "Ann") {
			t.Error("an admin's who leaves out Ann")
		}
		r.admin("revoke Ann")
		ann.does("purge").reads("You can be seen again", notStaff)
		bob.skips().does("who").reads("Ann")
	})
}

func TestAnOwnerIsStaffInTheirPublishedRealm(t *testing.T) {
	inSharedMill(t, func(_ *testServer, ann, bob *client) {
		ann.does("@load rat").misses("Out of nowhere")
		ann.does("play mill\nload rat").reads("Out of nowhere comes")
		bob.does("play mill\nload rat").reads(notStaff)
	})
}

func TestAnOwnerIsAPlayerInOtherRealms(t *testing.T) {
	inStaffedHollow(t, func(r *testServer, _, _ *client) {
		r.builder("Cy").does("build new Mill\npublish\nplay hollow\npurge").reads("Published", notStaff)
	})
}

func TestNoButtonCarriesACommandOfTheServerOrItsStaff(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.writeHollow(`title = "Hob Hollow"`, `title = "Hob Hollow"
commands = { look = "admin", quests = "n;purge", rest = "password", hint = "@purge", take = "purge" }`)
		r.crash()
		r.start()
		r.connect(new(page).opens).types("Bob").skips().types("play hollow").waits(pace).
			misses(`"line":"admin`).misses(`"line":"n;`).misses(`"line":"password`).reads(`"line":"look"`)
		ann := r.keyed("Ann").does("play hollow")
		r.admin("grant Ann")
		ann.does("purge key").reads("You take the iron key")
	})
}
