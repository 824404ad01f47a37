package session

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"catacomb/internal/content/socials"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

func TestSocialsAndWhispersStayInTheRoom(t *testing.T) {
	onStage(t, func(s *stage) {
		ann, bob, cy := s.arrive("Ann"), s.arrive("Bob"), s.arrive("Cy")
		for _, word := range socials.Names() {
			ann.types(word+"\n"+word+" at bob").reads("You ", "You ", "Bob")
			bob.reads("* Ann ", "* Ann ", "you")
		}
		cy.reads("* Ann bows.", "* Ann bows to Bob.").skips()
		ann.types("whisper bob the gold is east\nhug Di").reads("You whisper to Bob", "Nobody called Di is here")
		bob.reads("Ann whispers to you: the gold is east").types("east")
		cy.misses("gold")
		ann.types("whisper bob hello").reads("Nobody else called bob is in this room")
	})
}

func TestIgnoreAndMuteCoverEveryWayOfTalking(t *testing.T) {
	const everyWay = "smile bob\nwhisper bob rude\nchat rude\nmail bob rude\ntell bob rude\nafk rude"
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.keyed("Bob").does("ignore ann").skips()
		ann.does(everyWay)
		bob.does("chat\nmail\nfinger ann\ntell ann hello").misses("rude").misses("smiles").misses("letter from").reads("Ann is away from the keyboard.")

		bob.does("ignore ann").skips()
		r.ask(wire.Query{Op: wire.Tell, Name: "Ann", Message: wire.ForBystander(wire.Muted{})})
		if refused := strings.Count(ann.skips().does(strings.ReplaceAll(everyWay, "rude", "crass")).unread(), "muted you"); refused != 6 {
			r.Errorf("%d of 6 were refused:\n%s", refused, ann.unread())
		}
		bob.does("chat\nmail\nfinger ann").misses("crass").misses("smiles")
	})
}

func TestAMuteHoldsThroughLoginUntilItIsLifted(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.must(r.host.Store.SetAdminRule(r.ctx, store.AdminRule{Kind: store.Mute, Subject: store.NameSubject("Ann"), Reason: "spam"}))
		p := r.arrive("Ann").does("login\nyes\nBea\nlogin\nyes\nCleo\nsay hello").reads("Welcome, Cleo", "muted you until further notice. Reason: spam")
		r.must(r.host.Store.RemoveAdminRule(r.ctx, store.Mute, store.NameSubject("Ann")))
		p.does("say hello").reads("You say: hello")
	})
}

func TestTheChatChannelHasAHistoryAndCanBeLeft(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.keyed("Bob").does("play arena standard")
		for i := range 21 {
			ann.does(fmt.Sprintf("gossip line %d.", i))
		}
		bob.reads("Ann chats: line 0.").does("chat off").skips()
		r.stop()
		r.start()
		bob = r.keyed("Bob")
		r.arrive("Cy").does("chat\nchat anyone?").misses("line 0.").reads("Ann: line 1.", "Ann: line 20.", "You chat: anyone?")
		bob.does("chat me").misses("anyone?").reads("Type chat on first")
	})
}

func TestMailAndTellsWaitForALastingHero(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Bob").quits()
		ann := r.arrive("Ann").does("tell bob see you at eight\nmail bob first\nmail bob second\nmail nobody x\nmail")
		ann.reads("will be told at their next login", "in Bob's mailbox", "No lasting hero is called nobody", "A guest has no mailbox")
		r.crash()
		r.start()
		bob := r.keyed("Bob").reads("from Ann (guest)", "Ann tells you: see you at eight", "2 new letters")
		bob.does("mail\nmail delete 1\nmail delete 1\nmail").reads("1. From Ann (guest)", "new: first", "Erased", "no longer in your mailbox").misses("first").reads("ago: second").quits()
		bob = r.keyed("Bob").misses("eight").misses("new letter")

		cy := r.arrive("Cy").does(strings.Repeat("mail bob again\n", store.MaxMailPerSender)).misses("full")
		cy.does("mail bob again").reads("Bob's mailbox is full")
		bob.reads("You have a letter from Cy")
	})
}

func TestAFKLastsUntilTheNextCommand(t *testing.T) {
	onStage(t, func(s *stage) {
		ann, bob := s.arrive("Ann").types("afk tea"), s.arrive("Bob")
		bob.types("who\ntell ann hi\nfinger ann").reads("Ann (afk)", "keyboard: tea", "A guest.", "Online, in the shared catacomb")
		ann.types("look").reads("You are back")
		bob.skips().types("who").misses("afk")
	})
}

func TestAGroupMovesAndStartsEveryGameTogether(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann, bob, cy := r.arrive("Ann"), r.arrive("Bob").does("follow ann"), r.arrive("Cy").does("follow ann")
		ann.does("east")
		bob.reads("You follow Ann east.", "Bob at 0,1")
		for _, name := range []string{"belfry", "private 5", "arena survival easy", "hollow", "descent", "catacomb"} {
			ann.skips().does("play " + name + "\ngroup").reads("Ann's group:")
			if group := ann.unread(); !strings.Contains(group, "Bob") || !strings.Contains(group, "Cy") {
				r.Fatalf("in %s the group is:\n%s\nBob saw:\n%s", name, group, bob.unread())
			}
		}
		ann.escapes().waits(time.Second).skips().does("gsay again?\nagain")
		cy.reads("You have escaped", "Ann tells the group: again?", "You follow Ann to the shared catacomb")

		cy.does("unfollow").skips()
		ann.does("play belfry")
		bob.skips().does("who").reads("Ann", "Abbey", "Bob", "Abbey", "Cy", "catacomb")
	})
}

func TestAFollowerWithSomethingToLoseIsOnlyAsked(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.keyed("Bob").does("follow ann\n"+toGold).reads("You find 16 gold")
		ann.does("play private 5")
		bob.reads("Type join Ann to go too").does("join ann\nyes").reads("You now follow Ann").does("password")
		ann.does("play daily")
		bob.does("a long password\na long password").reads("Password saved", "Type play daily to go too").misses("ranked try")
	})
}

func TestACrowdOnOneRouteIsSummedUp(t *testing.T) {
	onStage(t, func(s *stage) {
		var crowd []*client
		for i := range 22 {
			crowd = append(crowd, s.arrive(fmt.Sprint("Hero", i)))
		}
		watcher := crowd[21].waits(time.Second).skips()
		for _, p := range crowd[:21] {
			go func() { _, _ = p.keys.Write([]byte("east\n")) }()
			time.Sleep(20 * time.Millisecond)
		}
		if seen := watcher.waits(2 * time.Second).unread(); strings.Count(seen, "east.") > 5 || !strings.Contains(seen, "Hero0 and ") {
			t.Errorf("21 heroes who left were told as:\n%s", seen)
		}
	})
}

func TestAGroupOutlastsALostLink(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.keyed("Bob").does("follow ann")
		ann.does("east").losesLink()
		bob.losesLink()
		bob = r.keyed("Bob").misses("stop following").reads("Ann's group:")
		r.keyed("Ann").does("play private 5")
		bob.reads("You follow Ann to")
	})
}

func TestAFormerFollowerIsNoLongerInvited(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob, cy := r.arrive("Ann"), r.arrive("Bob").does("follow ann"), r.arrive("Cy").does("follow ann")
		bob.does("play arena standard")
		cy.quits()
		ann.reads("Bob stops following you").does("play private 5")
		cy = r.arrive("Cy")
		ann.does("play private 6")
		bob.does("join ann").reads("That game is private")
		cy.does("join ann").reads("That game is private")
	})
}
