package session

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/build/olc"
	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/store"
)

// does types lines that may wait for the database.
func (p *client) does(lines string) *client {
	p.Helper()
	for line := range strings.SplitSeq(lines, "\n") {
		p.types(line).waits(commitTime)
	}
	return p
}

// builder logs in a hero whom an admin has made a builder.
func (r *testServer) builder(name string) *client {
	r.Helper()
	p := r.keyed(name)
	hero, err := r.host.Store.HeroNamed(r.Context(), name)
	r.must(err)
	r.must(r.host.Store.Drafts().SetBuilder(r.Context(), hero.ID, true))
	return p
}

// inMill runs a test with Ann and Bob in the first room of Ann's draft.
func inMill(t *testing.T, test func(r *testServer, ann, bob *client)) {
	onServer(t, func(r *testServer) {
		ann, bob := r.builder("Ann").does("build new Mill"), r.keyed("Bob")
		ann.does("builders add bob\nbuilders give bob all")
		bob.reads("Ann has made you a builder of mill").does("build mill").reads("[room mill/start")
		test(r, ann.skips(), bob.skips())
	})
}

func TestTheGuideBuildsAQuestThatCanBeFinished(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.builder("Ann").types("help build").reads("dig north").does("build new Millbrook")
		for _, example := range regexp.MustCompile(`(?m)^  (\S.*?)(  +\(.*)?$`).FindAllStringSubmatch(olc.Guide, -1) {
			ann.does(example[1])
		}
		ann.skips().does("check\npublish").reads("No problem found, in 4 rooms", "\n  Published revision")
		bob := r.connect().types("Bob").does("play millbrook").reads("The Village Green", "down (locked door)")
		bob.does("look pond\ntalk reeve\nask reeve about ogre\nnorth\nget key\nopen gate\neast\nkill ogre").waits(40*pace).
			reads("deeper than", "New quest: The Ogre", "lives in the crypt", "you unlock it", "steel sword falls")
		bob.does("west\nsouth\ntalk reeve\nbuy sword\nsay the Moon!\ndown").reads("Quest finished", "You buy a steel sword", "swings open", "The Well")
	})
}

func TestAScriptsErrorsAreShownToItsBuildersAtTheirLine(t *testing.T) {
	inMill(t, func(r *testServer, ann, bob *client) {
		ann.does("create item pearl\nedit script\ndef do_pray(hero, words):\n  hero.give('pearl')\n  hero.give('opal')\n.")
		ann.reads(`line 3 of the script: there is no item "opal"`).misses(`no item "pearl"`)
		ann.does("pray").reads("Script error in room mill/start, line 3")
		bob.reads("Script error in room mill/start, line 3")
	})
}

func TestOnlyBuildersStartRealmsAndOnlyItsOwnSeeADraft(t *testing.T) {
	inMill(t, func(r *testServer, ann, bob *client) {
		ann.does("set realm title A Secret\ndescribe The butler did it.")
		r.connect().types("Guest").does("build new x").reads("Only a lasting hero")
		cy := r.keyed("Cy").does("build new x").reads("You are not a builder.")
		cy.does("build mill\njoin Ann\nbuild nowhere").reads("not a builder of any realm called mill", "not a builder of any realm called mill", "called nowhere")
		cy.does("watch Ann").reads("only builders may see")
		cy.does("play mill\nplay draft:mill\ndescribe Mine.\ndraft-goto mill/start\nwho\nbuild delete mill").misses("Secret").misses("butler").reads("the draft of mill")
		r.builder("Di").does("build new copy from mill\nbuild new copy from draft:mill").reads("no world called mill", "no world called draft-mill")

		bob.does("builders add Cy\nbuild delete mill\nbuild withdraw mill").reads("Only the owner", "Only the owner", "Only the owner")
		ann.does("builders remove Bob\ndescribe The cook did it.")
		bob.waits(commitTime).reads("You can no longer work in the draft of mill").does("build mill").misses("cook").reads("not a builder")
	})
}

func TestANameThatIsTakenOrUnsafeIsRefused(t *testing.T) {
	inMill(t, func(r *testServer, ann, _ *client) {
		for _, name := range []string{"mill", "Arena", "descent", "belfry", "new", "../up", "!!!", strings.Repeat("x", 33)} {
			ann.does("build new " + name)
			if strings.Contains(ann.unread(), "Made") {
				r.Errorf("%q was accepted", name)
			}
		}
		ann.does("create area ../../etc\ncreate area realm\ncreate area CON").reads("Made the area etc.", "Made the area realm-2.", "Made the area con-2.")
	})
}

func TestCoBuildersSeeEachChangeAtOnce(t *testing.T) {
	inMill(t, func(_ *testServer, ann, bob *client) {
		ann.does("dig north The Loft\ncreate item a rope\nplace rope")
		bob.reads("Ann has changed the draft: room mill/loft: dig north The Loft").does("north\nget rope").reads("You take the rope")
		ann.does("set rope name a cable")
		bob.does("inventory").reads("Cable")
		ann.does("destroy here").reads("The first room")
		bob.reads("your room is gone", "The first room", "Exits: none")
		ann.does("destroy here").reads("Heroes start in mill/start")
	})
}

func TestUndoTakesBackOnlyOnesOwn(t *testing.T) {
	inMill(t, func(_ *testServer, ann, bob *client) {
		ann.does("set dark")
		bob.does("describe Flour everywhere.")
		ann.does("undo\nshow").reads("Undid revision 2").misses("dark = true").reads("Flour")
		ann.does("undo").reads("no change here that is left to undo")

		ann.does("describe Ann's words.").reads("It was: Flour everywhere.")
		bob.does("undo").reads("cannot be undone, since the room mill/start has had its description changed")
		ann.does("create monster rat")
		bob.does("place rat")
		ann.does("undo").reads("which the room mill/start still needs")

		ann.does("restore 3\nshow").reads("Restored", "Flour").misses("rat").does("undo\nshow").reads("Ann's words", `monsters = ["rat"]`)
		ann.does("changes\nchanges 3\nrestore 99").reads("Bob", "restore 3", "+description", "The revisions run from 1 to 9")
	})
}

func TestAnEditThatClashesKeepsItsLinesAndShowsTheOther(t *testing.T) {
	inMill(t, func(_ *testServer, ann, bob *client) {
		ann.does("edit\nSacks line\nthe walls.")
		bob.does("set safe\ndescribe Bob was first.")
		ann.does(".").reads("Not saved. Meanwhile", "+description = \"Bob was first.\"", "2  the walls.")
		ann.does(".2 every wall.\n.\nshow").reads("Saved description", "Sacks line every wall.", "safe = true")
		ann.does("edit all\nnaem = 3\n.").reads(`On line 4, unknown key "naem"; did you mean "name"?`).does(".delete 4\ndark = true\n.\nshow").reads("dark = true")
		ann.does("edit\nNever mind.\ncancel\nshow").reads("Nothing is changed", "Sacks line")
	})
}

func TestPublishingDisconnectsNobodyAndADraftChangesNothingForPlayers(t *testing.T) {
	inMill(t, func(r *testServer, ann, _ *client) {
		ann.does("describe Old words.\ncreate quest Unfinished\npublish").reads("Not published", `In the quest mill/unfinished`)
		ann.does("undo\npublish").reads("\nPublished")
		cy := r.keyed("Cy").does("play mill").reads("Old words.")
		ann.does("describe New words.")
		cy.does("look").reads("Old words.")
		ann.does("publish")
		cy.does("look").reads("New words.")

		r.crash()
		r.start()
		ann = r.keyed("Ann").waits(commitTime).reads("[room mill/start")
		cy = r.keyed("Cy").waits(commitTime).reads("New words.")
		ann.does("build withdraw mill")
		cy.waits(commitTime).reads("withdrawn", "Your character there is kept").does("play mill").reads("no game called mill")
		ann.does("publish")
		cy.does("play mill").misses("Welcome to Mill").reads("New words.")
		ann.does("build delete mill\nno").reads("Nothing is deleted").does("build delete mill\nmill").reads("Deleted mill")
		cy.reads("This realm has been deleted")
		ann.does("build new mill\npublish")
		cy.does("play mill").reads("Welcome to Mill", "The first room")
	})
}

func TestWhenAllMayBuildAnAdminApprovesAndQuotasHold(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.host.BuildService.AnyoneMayBuild = true
		ann := r.keyed("Ann").does("build new one\ndescribe As submitted.\npublish").reads("Revision 2 waits for an admin").does("describe Slipped in.")
		cy := r.keyed("Cy").does("play one").reads("no game called one")
		if _, err := r.host.BuildService.Approve(r.Context(), "one", 3); err == nil {
			r.Error("a revision that was never submitted has been approved")
		}
		_, err := r.host.BuildService.Approve(r.Context(), "one", 0)
		r.must(err)
		cy.does("play one").reads("As submitted.")
		ann.reads("Published: an admin has approved")

		ann.does("create item box\nset box holds 100\n" + `set items [{ item = "box", count = 100, inside = { item = "box", count = 100 } }]`).reads("A room can have 150")
		for i := range 20 {
			ann.does(fmt.Sprint("create area a", i))
		}
		ann.reads("21 areas, and this realm's quota is 20").does("build new two\nbuild new three\nbuild new four").reads("You own 3 realms")
	})
}

func TestADraftIsTestedWithAThrowawayCharacter(t *testing.T) {
	inMill(t, func(_ *testServer, ann, _ *client) {
		ann.does("dig down The Pit\nset deadly\nup\ndown").misses("killed").does("unset deadly")
		ann.does("create monster wolf\nset wolf aggressive\nset wolf health 1\nplace wolf\ncreate item bone\nplace bone").waits(20 * pace).misses("attacks you")
		ann.does("test 5").reads("level 5", "attacks you").waits(10*pace).reads("defeated").does("get bone\nreset").reads("You reset Mill", "A wolf is here", "bone")
		ann.waits(20 * pace).does("test\nscore\ninventory").reads("level 1").misses("Bone").waits(20 * pace).does("test off").reads("building again")
	})
}

func TestARealmOfFilesCanBeCopiedAndBuiltOn(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann := r.builder("Ann").does("build new hollow\nbuild new vale from belfry").reads("belongs to a game or a world", "only a realm can be copied")
		ann.does("build new vale from hollow").reads("The green", "The reeve wants to talk").does("destroy rat\ncheck\nundo\ncheck").reads("must be mended", "No problem found")
		files, err := r.host.BuildService.Files(r.Context(), build.Builder{IsAdmin: true}, "vale", build.Latest)
		if err != nil || len(files) != 3 {
			r.Errorf("its files are %d, with the error %v", len(files), err)
		}
	})
}

func TestTheBuiltInRealmCanBePlayedAndCopied(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann := r.builder("Ann").does("play realm\ntalk tib\nnorth\nup\npull net\nstuck\nstuck").reads("Low Water", "You receive a yellow oilskin", "then kill gull")
		ann.does("build new realm").reads("belongs to a game or a world")
		ann.does("build new coast from realm").reads("The quay").does("check").reads("No problem found")
	})
}

func TestInADraftDeleteIsNeverOfTheHero(t *testing.T) {
	inMill(t, func(_ *testServer, ann, _ *client) {
		ann.does("create item kipper\ndelete kipper\ndel").misses("erases").reads("Destroyed the item kipper", "Destroy what?")
	})
}

func TestRemovingOnesRoomLeavesOneNextDoor(t *testing.T) {
	inMill(t, func(_ *testServer, ann, _ *client) {
		ann.does("dig north Loft\ndig north Roof\ndig up Vane").skips()
		ann.does("undo").misses("your room is gone").reads("[room mill/roof", "Undid")
		ann.does("destroy here").misses("your room is gone").reads("[room mill/loft", "Destroyed the room roof")
	})
}

func TestARiddleTakesWholeWords(t *testing.T) {
	inMill(t, func(_ *testServer, ann, _ *client) {
		ann.does("dig north Byre\nriddle What pulls the cart? an ox opens south").skips()
		ann.does("say a box of oxtail\nsay " + strings.Repeat(`.,!?"`, 180)).misses("swings open").misses("Script error")
		ann.does(`say Is it "Ox"?`).reads("swings open")
	})
}

func TestABuilderCarriesOnInADraftThatHasLeftMemory(t *testing.T) {
	inMill(t, func(r *testServer, ann, bob *client) {
		ann.does("dig north Loft\ncreate item rope\nplace rope\nget rope")
		for range 10 {
			r.passes(time.Minute)
			ann.does("look")
			bob.does("look")
		}
		if layout, _ := r.host.Worlds.Drafts.Latest("draft:mill"); layout != nil {
			r.Error("the draft is still on the shelf")
		}
		ann.skips().does("south\nnorth\ndescribe Dusty.\ninventory").reads("The first room", "Set description of the room loft", "Rope")
		bob.does("north").misses("withdrawn").reads("Dusty.")
	})
}

func TestDeletingADraftSparesAFolderOfItsName(t *testing.T) {
	for name, spoil := range map[string]func(folder string) error{
		"that does not load": func(folder string) error {
			return os.WriteFile(filepath.Join(folder, "realm.toml"), []byte("start ="), 0o600)
		},
		"that is away": os.RemoveAll,
	} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				r.worlds = r.TempDir()
				folder := filepath.Join(r.worlds, "town")
				restart := func(change func(string) error) {
					r.stop()
					r.must(change(folder))
					r.start()
				}
				install := func(folder string) error {
					r.must(os.RemoveAll(folder))
					return os.CopyFS(folder, nativetest.Hollow())
				}
				r.builder("Ann").does("build new town")
				restart(install)
				r.keyed("Cy").does("play town").reads("Welcome")
				restart(spoil)
				r.keyed("Ann").waits(commitTime).does("publish\nbuild delete town\ntown").misses("Published").reads("Deleted town")
				restart(install)
				r.keyed("Cy").waits(commitTime).does("play town").misses("Welcome to").reads("The green")
			})
		})
	}
}

func TestABuilderWhoWasAwayHearsOfARuling(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.host.BuildService.AnyoneMayBuild = true
		r.keyed("Ann").does("build new one\npublish").reads("waits for an admin").quits()
		r.must(r.host.BuildService.Decline(r.Context(), "one", "It has only one room."))
		r.keyed("Ann").waits(commitTime).reads("1 new letter").does("mail").
			reads("An admin has declined revision 1 of one. It has only one room.")
	})
}

func TestAMutedOrIgnoredBuilderReachesNobody(t *testing.T) {
	inMill(t, func(r *testServer, ann, _ *client) {
		vic := r.keyed("Vic").does("ignore Ann")
		ann.does("builders add Vic\nbuilders remove Vic\nbuilders add Vic").reads("Vic is now a builder")
		vic.does("build").misses("mill")

		r.must(r.host.Store.SetAdminRule(r.ctx, store.AdminRule{Kind: store.Mute, Subject: store.NameSubject("Mal")}))
		r.host.BuildService.AnyoneMayBuild = true
		mal := r.keyed("Mal").does("build new insult").reads("muted")
		ann.does("builders add Mal")
		r.tamper("UPDATE drafts SET owner = (SELECT id FROM heroes WHERE name = 'Mal')")
		mal.does("build mill").skips().does("builders add Vic").reads("muted")
		vic.misses("has made you a builder")
	})
}

func TestAMuteFollowsAConnectionToItsNextHerosRealm(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.host.BuildService.AnyoneMayBuild = true
		r.must(r.host.Store.SetAdminRule(r.ctx, store.AdminRule{Kind: store.Mute, Subject: store.NameSubject("Mal")}))
		r.keyed("Mal").does("login\nMo").reads("Welcome, Mo").does("build new insult").misses("Made the realm").reads("muted")
	})
}

func TestABlockedWordNamesNoRealm(t *testing.T) {
	inMill(t, func(r *testServer, ann, _ *client) {
		block := func(word string) {
			r.must(r.host.Store.SetAdminRule(r.ctx, store.AdminRule{Kind: store.BlockWord, Subject: store.WordSubject(word)}))
		}
		block("darn")
		for _, line := range []string{"build new Darn It", "set realm title The Darned Mill", "create area Darn", "rename area to Darn"} {
			ann.does(line).reads("That name is not allowed")
		}
		block("mill")
		ann.does("describe Flour.\npublish").reads("Set description", "That name is not allowed")
	})
}

// withGolem puts in the room east of the first a monster that no hero can beat or get away from.
func (p *client) withGolem(patience string) *client {
	p.Helper()
	return p.does("wait " + patience + "\ndig east The Pit\ncreate monster golem\nset golem health 1000000\nset golem moves brace").
		does("set golem boss\nset golem temper aggressive\nplace golem\nwest").misses("There is no").skips()
}

func TestNoFightInADraftTrapsItsBuilder(t *testing.T) {
	for _, patience := range []string{"on", "off"} {
		for _, wayOut := range []string{"test off", "build mill"} {
			t.Run("wait "+patience+", "+wayOut, func(t *testing.T) {
				inMill(t, func(_ *testServer, ann, _ *client) {
					ann.withGolem(patience).does("test\neast").waits(pace).reads("olem").skips()
					ann.does(wayOut).waits(pace).reads("[room mill/")
				})
			})
		}
	}
}

func TestAWithdrawalTakesAHeroOutOfAFight(t *testing.T) {
	inMill(t, func(r *testServer, ann, _ *client) {
		ann.withGolem("off").does("publish")
		cy := r.keyed("Cy").does("wait on\nplay mill\neast").reads("olem")
		ann.does("build withdraw mill")
		cy.waits(commitTime).reads("has been withdrawn", "You rest at the camp")
	})
}

func TestAGroupOutlastsAShortLossOfLink(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann, bob := r.keyed("Ann").visits(), r.keyed("Bob").visits()
		bob.does("follow Ann")
		ann.does("group Bob").skips()
		bob.losesLink()
		r.passes(5 * time.Second)
		bob = r.keyed("Bob").waits(commitTime).skips()
		ann.does("north")
		bob.reads("The forge")
	})
}

func TestAHeroIsNotDeletedFromUnderAnUnpublishedRealm(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.builder("Ann").does("build new town\nplay catacomb")
		ann.does("delete").misses("This erases Ann").reads("town would be left with no builder. Type build delete town first.")
		ann.does("build delete town\ntown").reads("Deleted town")
		ann.does("delete\nAnn").reads("Ann has been deleted")
	})
}
