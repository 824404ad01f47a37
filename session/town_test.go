package session

import (
	"os"
	"path/filepath"
	"testing"
)

// inMarket runs a test on a server whose realm has a board in its square, and a postmaster who is also an innkeeper to the north.
func inMarket(t *testing.T, test func(r *testServer)) {
	t.Helper()
	files := os.DirFS("../internal/games/realm/testdata/market")
	onServer(t, func(r *testServer) {
		r.worlds = r.TempDir()
		r.must(os.CopyFS(filepath.Join(r.worlds, "market"), files))
		r.restart()
		test(r)
	})
}

func (p *client) entersMarket() *client {
	p.Helper()
	return p.types("play market").waits(commitTime).reads("The Square").skips()
}

func TestNotesAndTitlesAreTalk(t *testing.T) {
	inMarket(t, func(r *testServer) {
		ann, bob := r.keyed("Ann").entersMarket(), r.keyed("Bob").entersMarket()
		bob.does("write Buy; sell.").reads("You pin note 1").does("title the Loud").reads("* Bob the Loud")
		ann.does("look board").reads("1. Bob: Buy; sell.").does("look bob").reads("* Bob the Loud")
		ann.does("ignore bob").skips().does("look board").does("read 1").does("look bob").misses("Buy").misses("Loud")

		r.admin("block turnip")
		bob.does("write A TURN1P!").reads("not allowed").does("title turnip").reads("not allowed")
		bob.does("write Turn, ipso facto.").reads("You pin note 2")
		r.admin("mute Bob")
		bob.skips().does("write Again.").does("title the Louder").does("report").misses("You pin").misses("Louder").misses("You say")

		r.admin("unpost market 1")
		r.restart()
		r.keyed("Cy").entersMarket().does("look board").misses("Buy").reads("has 1 note.", "2. Bob: Turn")
	})
}

func TestAnErasedHerosNotesAreErased(t *testing.T) {
	inMarket(t, func(r *testServer) {
		for _, name := range []string{"Ann", "Bob", "Cy"} {
			r.keyed(name).entersMarket().does("write Hello.").reads("You pin").does("quit").waits(commitTime)
		}
		r.restart()
		r.admin("erase Ann --yes")
		di := r.keyed("Di").entersMarket().does("look board").misses("Ann").reads("has 2 notes.")
		r.admin("erase Bob --yes")
		di.skips().does("look board").misses("Bob").reads("has 1 note.")
		r.keyed("Cy").skips().does("delete").does("Cy").waits(commitTime).isConnected(false)
		di.skips().does("look board").misses("Hello").reads("The notice board")
	})
}

func TestThePostAndTheInnUseTheServersOwnCommands(t *testing.T) {
	inMarket(t, func(r *testServer) {
		ann := r.keyed("Ann").entersMarket()
		ann.does("check").reads("no postmaster here").does("rent").reads("no inn here").isConnected(true)
		ann.does("north").does("check").reads("No new letter")
		r.keyed("Bob").does("mail Ann Meet me at noon.")
		ann.does("check").reads("1 new letter waits").does("receive").reads("Meet me at noon.")
		ann.does("rent").reads("free of charge").waits(commitTime).isConnected(false)
	})
}

func TestAVeteransWords(t *testing.T) {
	inMarket(t, func(r *testServer) {
		ann := r.keyed("Ann").entersMarket()
		ann.does("help hig").reads("Tide, high water", "twice a day").does("help").misses("tide")
		ann.does("help walk").misses("old server").reads("nearest room", "help world walk").does("help world walk").reads("old server")
		ann.does("help magic missile").reads("cast 'magic missile'", "dart of force").does("help curse").reads("cast 'curse'")
		ann.does("sl").reads("You go to sleep").does("wa").reads("You wake").does("st").reads("You stand")
		ann.does("gos hello").reads("hello").does("report").reads("You say: Health").does("donate").reads("Type drop ITEM")
		ann.does("north").does("withdraw 5").reads("only 0 coins in the bank")
	})
}
