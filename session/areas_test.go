package session

import (
	"os"
	"testing"
)

// inSharedMill runs a test in a published realm. Bob has the wood and stands in it, and Ann stands in the first room.
func inSharedMill(t *testing.T, test func(r *testServer, ann, bob *client)) {
	onServer(t, func(r *testServer) {
		ann := r.builder("Ann").does("build new Mill\ncreate area wood\nlink south mill/start\ngoto start\ncreate monster rat\npublish")
		bob := r.keyed("Bob")
		ann.does("builders add Bob\nbuilders give bob wood").reads("Bob now has the area wood.")
		bob.reads("you now have the area wood").does("build mill\ngoto area wood")
		test(r, ann.skips(), bob.skips())
	})
}

func TestANewBuilderCanOnlyLook(t *testing.T) {
	inSharedMill(t, func(r *testServer, ann, _ *client) {
		cy := r.keyed("Cy")
		ann.does("builders add Cy")
		cy.does("build mill\nnorth")
		for _, line := range []string{"destroy here", "describe Mine.", "publish", "restore 1", "create area mine", "set money gems"} {
			cy.does(line).reads("You have no area yet")
		}
		cy.does("builders give Cy all\nshow").reads("Only the owner", `name = "Wood"`)
		ann.does("builders").reads("Ann (the owner) has the whole realm.", "Bob has the area wood.", "Cy has no area.")
	})
}

func TestABuilderChangesOnlyTheirOwnAreas(t *testing.T) {
	inSharedMill(t, func(_ *testServer, ann, bob *client) {
		bob.does("place rat\nset rat level 3\nedit rat script").
			reads("Placed", "mill/rat is not in your areas", "mill/rat is not in your areas")
		bob.does("create value luck\nset realm title Mine").reads("belong to its owner", "belong to its owner")
		bob.does("destroy here").reads("The room mill/start names the room wood/first, and is not in your areas")
		bob.does("goto area wood\ndoor south gate\nriddle moon opens south").reads("on this side only", "Whoever types")
		bob.does("unlink south\nlink east mill/start").reads("The one back from mill/start stays", "one way. For the way back")
		ann.skips().does("describe Flour.\nshow").misses("gate").misses("west")
		bob.does("restore 4").reads("Restored the area wood to revision 4")
		ann.does("show").reads("Flour.")

		ann.does("builders take Bob mill\nbuilders give Bob moor\nbuilders take Bob wood").
			reads(`and not "mill"`, `no area with the id "moor"`, "Bob now has no area.")
		bob.does("undo").reads("You have no area yet")
	})
}

func TestAnAreaIsPublishedAlone(t *testing.T) {
	inSharedMill(t, func(r *testServer, ann, bob *client) {
		pat := r.keyed("Pat").does("play mill")
		ann.does("describe Half finished.\ncreate quest Unfinished\ncreate item pearl")
		bob.does("describe Oaks.\nplace pearl\npublish").
			reads("Not published", "The room wood/first names the item mill/pearl, which is not published", "publish wood mill")
		bob.does("publish mill\nundo\npublish\npublish").
			reads("only your own areas", "Undid", "Published the area wood, as revision", "Nothing has changed")
		pat.does("look\nnorth").misses("Half finished").reads("Oaks.")
		bob.does("redo\nundo\nchanges").reads("Redid", "publish wood (published)")

		ann.does("destroy quest unfinished\nset money gems\npublish realm").reads("Published the realm's settings and rules")
		pat.does("south\nlook").misses("Half finished")
		ann.does("destroy area wood\npublish wood").reads("The published room mill/start names the room wood/first")
		ann.does("publish moor\npublish").reads(`no area with the id "moor"`, "Published revision")
		pat.does("look").reads("Half finished")
	})
}

func TestBuildersOfAnEarlierFormatKeepTheWholeRealm(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.writeHollow()
		r.startsFrom("format4.db")
		flo := r.connect().types("Flo\nfixture").waits(commitTime)
		flo.does("build mill\nset money gems\ndescribe Mine too.\npublish").reads("Set money", "Set description", "Published revision")
	})
}

func TestAnAdoptedRealmKeepsItsHeroesAndOutranksItsFolder(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann, pat := r.keyed("Ann"), r.keyed("Pat").visits().types("get key\ndrop bread")
		owner, err := r.host.Store.HeroNamed(r.Context(), "Ann")
		r.must(err)
		r.must(r.host.BuildService.Adopt(r.Context(), "hollow", owner))
		pat.does("look\ninventory").misses("Welcome").reads("funeral bread", "Iron key")
		ann.reads("owner of hollow").does("build hollow\nrename The common\npublish").reads("Published")

		r.writeHollow("The green", "The lawn")
		r.reload()
		pat.does("look").reads("The common", "funeral bread")
		r.stop()
		r.start()
		pat = r.keyed("Pat").waits(commitTime).reads("The common", "funeral bread")

		ann = r.keyed("Ann").waits(commitTime).does("build withdraw hollow")
		pat.does("play hollow").misses("The lawn")
		ann.does("publish").reads("Published")
		pat.does("play hollow").reads("The common")

		ann.does("build delete hollow\nhollow").reads("The folder's version is then offered again", "Deleted")
		pat.does("look\ninventory").reads("The lawn", "funeral bread", "Iron key")
	})
}

func TestAnAdoptedRealmNeedsNoFolder(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.keyed("Ann").visits().types("get key").quits()
		owner, err := r.host.Store.HeroNamed(r.Context(), "Ann")
		r.must(err)
		r.must(r.host.BuildService.Adopt(r.Context(), "hollow", owner))
		r.stop()
		r.must(os.RemoveAll(r.worlds))
		r.worlds = ""
		r.start()
		ann := r.keyed("Ann").waits(commitTime).does("inventory").reads("Iron key")
		ann.does("build delete hollow\nhollow").reads("Its characters are kept", "Deleted")
		r.writeHollow()
		r.stop()
		r.start()
		r.keyed("Ann").waits(commitTime).visits().does("inventory").reads("Iron key")
	})
}
