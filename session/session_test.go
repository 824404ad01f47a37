package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/wire"
	"catacomb/session/internal/chat"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/login"
	"catacomb/world"
)

const wayQuestion = "Which way do you want to go (north, south, east, west)?\n"

func TestRefusedNamesAreAskedAgain(t *testing.T) {
	onStage(t, func(s *stage) {
		s.arrive("Ann")
		s.connect().types("2pac").types("ANN").types("\u0410nn").types("Bob").reads(
			login.NameQuestion, "starts with a letter", login.NameQuestion, "That name is taken.",
			login.NameQuestion, "looks too much like Ann", login.NameQuestion, "Bob at 0,0 with 100 health")
	})
}

func TestAMoveWaitsForTheFightAndLaterLinesWaitBehindIt(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types(toFight + "\nsay now\nnorth\nsay later")
		ann.reads("versus Monster 3", "You say: now").misses("later")
		ann.waits(10*pace).reads("defeated!", "Ann at 2,1", wayQuestion, "Ann at 1,1", wayQuestion, "You say: later")
	})
}

func TestStopClearsWhatWaitsAtOnce(t *testing.T) {
	for _, stop := range []string{"stop", "sto", "\x03"} {
		onStage(t, func(s *stage) {
			ann := s.arrive("Ann").types(toFight + "\nnorth\nnorth")
			ann.types(stop+"\nsay after").reads("forget 2 waiting commands", "You say: after")
			ann.waits(10 * pace).reads("Ann at 2,1").misses("Ann at 1,1")
		})
	}
}

func TestReseedDiscardsWaitingMovesAndKeepsTalk(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types(toFight + "\neast\nsay kept\neast").skips()
		s.ask(wire.Query{Op: wire.Reseed, Seed: new(int64(1))})
		ann.reads("The catacomb shifts around you!\n", "Ann at 0,0 with 100 health", "2 waiting moves were discarded.", wayQuestion, "You say: kept")
		ann.waits(10 * pace).misses("Ann at")
	})
}

func TestMovesTypedForTheNextRunAreKept(t *testing.T) {
	onStage(t, func(s *stage) {
		// Bob keeps the catacomb from being replaced.
		s.arrive("Bob")
		ann := s.arrive("Ann").types("e\ne\ne\ns\ns\ns\ne\ns\nwest\nagain\neast").waits(20 * pace)
		ann.reads("You have escaped the catacomb\n", "You bank", "1 waiting move was discarded.", "You rest at the camp", "Ann at 0,0", "Ann at 0,1")
		ann.types("score").reads("Banked gold: 46\n")
	})
}

func TestEndOfInputFinishesTheQueueAndTheFight(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.connect().types("Ann\n" + toFight)
		ann.keys.Close()
		ann.waits(pace).isConnected(true)
		ann.waits(10*pace).reads("defeated!", wayQuestion, "Farewell").isConnected(false)
	})
}

func TestALostLinkDoesNotDodgeTheFight(t *testing.T) {
	onStage(t, func(s *stage) {
		bob := s.arrive("Bob").types("south\nsouth")
		s.arrive("Ann").types(toFight).losesLink()
		s.connect().types("Ann").reads("That name is taken.")
		bob.waits(10*pace).reads("You hear Ann fighting to the east.", "You hear Ann's fight end")
		s.arrive("Ann")
	})
}

func TestPrivateCatacombsAdmitTheInvited(t *testing.T) {
	onStage(t, func(s *stage) {
		ann, bob, cy := s.arrive("Ann"), s.arrive("Bob"), s.arrive("Cy")
		ann.types("play private 11\n\n6").reads("not a valid catacomb size!", "How wide", "not a valid catacomb size!", "How wide", "Ann at 0,0")
		bob.types("join ann").reads("That game is private.")
		ann.types("invite bob").reads("You invite Bob to a private 6x6 catacomb.")
		bob.reads("Ann invites you").types("join Ann").reads("Also here: Ann.")
		bob.types("invite Cy").reads("Only this game's owner")
		s.ask(wire.Query{Op: wire.Reseed})
		cy.reads("shifts around you")
		ann.misses("shifts around you")
	})
}

func TestLeavingGoldBehindIsConfirmed(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("e\ne\ns").reads("You find 21 gold.")
		ann.types("play catacomb\nmaybe\nno").reads("Leave the 21 gold", "yes or no", "Leave the 21 gold", "Ann at 1,2")
		ann.types("play catacomb\ny\nscore").reads("You lose the 21 gold", "Ann at 0,0 with 100", "Banked gold: 0")
	})
}

func TestAFullCatacombOpensAnother(t *testing.T) {
	onStage(t, func(s *stage) {
		s.arrive("Ann")
		s.arrive("Bob")
		s.arrive("Cy").types("look").misses("Also here").types("join Ann").reads("That game is full")
	}, func(c *world.Config, _ *Host) { c.Capacity = 2 })
}

func TestTalk(t *testing.T) {
	onStage(t, func(s *stage) {
		ann, bob := s.arrive("Ann"), s.arrive("Bob")
		ann.types("'hi\n:bows\ne\nsay unheard\ntell BOB psst\nshout hey\ntell Zed hi")
		ann.reads("You say: hi", "You tell Bob: psst", "You shout: hey", "Nobody called Zed")
		bob.misses("unheard").reads("Ann says: hi", "* Ann bows", "Ann tells you: psst", "Ann shouts: hey")
		bob.types("reply yes\nignore ann")
		ann.reads("Bob tells you: yes").types("tell Bob again\nshout again")
		bob.misses("Ann tells").misses("Ann shouts")
	})
}

func TestNearMissesGetASuggestion(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann")
		ann.types("norht").reads("You can't move that way!\nDid you mean north?\n" + wayQuestion)
		ann.types("potato").misses("Did you mean").reads("You can't move that way!\n" + wayQuestion)
	})
}

func TestHelpFitsOneScreen(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("help")
		lines := strings.Split(ann.unread(), "\n")
		for _, line := range lines {
			if len(line) >= 80 || len(lines) > 22 {
				t.Errorf("help has %d lines, and one is %q", len(lines), line)
			}
		}
		ann.skips().types("help tell").reads("tell NAME TEXT", "Speaks to one hero")
	})
}

func TestWhoIsPaged(t *testing.T) {
	onStage(t, func(s *stage) {
		for i := range chat.WhoPageSize {
			s.arrive(fmt.Sprintf("Hero%02d", i))
		}
		zed := s.arrive("Zed").types("who").misses("Zed").reads("21 heroes are online", "Hero19", "Page 1 of 2")
		zed.types("who 2").misses("Hero").reads("Zed")
	})
}

// A costlyDisplay makes each line a millisecond's work.
type costlyDisplay struct{ display.Plain }

func (d *costlyDisplay) Accept(string) { time.Sleep(time.Millisecond) }

func TestACostlyBacklogLeavesMostOfTheTimeToOthers(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann", func(c *Conn) { c.Display = new(costlyDisplay) })
		ann.types(strings.Repeat("look\n", 100) + "say done").waits(400 * time.Millisecond).misses("You say: done")
		ann.waits(time.Second).reads(append(slices.Repeat([]string{"Ann at 0,0"}, 100), "You say: done")...)
	}, func(_ *world.Config, h *Host) {
		h.Rate = 20
		h.RestInBacklog = true
	})
}

func TestADelayedLineIsTreatedLikeThoseBehindIt(t *testing.T) {
	for name, test := range map[string]func(*stage, *client){
		"a reseed voids a move": func(s *stage, ann *client) {
			ann.types("east\nsouth\nsay done").skips()
			s.ask(wire.Query{Op: wire.Reseed})
			ann.waits(5*time.Second).misses("98 health").reads("2 waiting moves were discarded.", "You say: done")
		},
		"a reseed keeps the moves for the next game": func(s *stage, ann *client) {
			ann.types("again\neast").skips()
			s.ask(wire.Query{Op: wire.Reseed})
			ann.waits(5 * time.Second).misses("discarded").reads("Ann at 0,1")
		},
		"Ctrl-C clears it": func(_ *stage, ann *client) {
			ann.skips().types("east\nsouth\n\x03say done").waits(5 * time.Second)
			ann.misses("98 health").reads("forget 2 waiting commands", "You say: done")
		},
	} {
		t.Run(name, func(t *testing.T) {
			onStage(t, func(s *stage) {
				test(s, s.arrive("Ann", onXterm).types(strings.Repeat("look\n", conversation.LineBurst-2)+"look"))
			}, func(_ *world.Config, h *Host) { h.Rate = 1 })
		})
	}
}

func TestInputOverTheRateIsDelayedNotDropped(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types(strings.Repeat("look\n", conversation.LineBurst+99) + "say done").misses("done")
		if looks := strings.Count(ann.waits(10*time.Second).unread(), "Ann at"); looks != conversation.LineBurst+99 {
			t.Errorf("%d looks ran", looks)
		}
		ann.reads("You say: done")
	}, func(_ *world.Config, h *Host) { h.Rate = 20 })
}

func TestSilenceIsTimedFromTheLastInput(t *testing.T) {
	onStage(t, func(s *stage) {
		silent, ann, bob := s.connect(), s.arrive("Ann"), s.arrive("Bob")
		silent.waits(time.Minute).reads("too long to answer").isConnected(false)
		bob.waits(50 * time.Minute).types("say output does not keep Ann awake").waits(10 * time.Minute).isConnected(true)
		ann.reads("idle for too long").isConnected(false)
	}, func(_ *world.Config, h *Host) {
		h.LoginTimeout = time.Minute
		h.IdleTimeout = time.Hour
	})
}

func TestAStalledReaderIsDroppedAndDelaysNobody(t *testing.T) {
	for name, lines := range map[string]int{"by the backlog": wire.MaxWaiting + 10, "by the clock": 1} {
		t.Run(name, func(t *testing.T) {
			onStage(t, func(s *stage) {
				ann, bob := s.arrive("Ann"), s.arrive("Bob")
				ann.stalled = true
				bob.types("say first").types(strings.Repeat("say more\n", lines) + "say last").reads("You say: last")
				if lines == 1 {
					ann.waits(conversation.StallTimeout - time.Second).isConnected(true)
				}
				ann.waits(conversation.FarewellGrace).isConnected(false)
				bob.reads("Ann leaves.")
			})
		})
	}
}

type faultyDisplay struct{ display.Plain }

func (d *faultyDisplay) Accept(line string) {
	if line == "crash" {
		panic("forced")
	}
}

func TestAPanicCostsOneSession(t *testing.T) {
	onStage(t, func(s *stage) {
		bob := s.arrive("Bob")
		s.arrive("Ann", func(c *Conn) { c.Display = new(faultyDisplay) }).types("crash").reads("A fault in the server").isConnected(false)
		bob.reads("Ann leaves.").types("east").reads("Bob at 0,1")
	})
}

func TestMovesBehindAWaitingAgainAreKept(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("e\ne\ne\ns\ns\ns\ne\ns\nagain\neast").waits(20 * pace)
		ann.reads("You have escaped the catacomb\n").misses("discarded").reads("Ann at 0,0", "Ann at 0,1")
	})
}

func TestATypoInAFightDoesNotHoldUpTalk(t *testing.T) {
	onStage(t, func(s *stage) {
		s.arrive("Ann").types(toFight+"\nsya x\nsay help").reads("Did you mean say?", "You say: help")
	})
}

func TestAPasteOfQueriesKeepsTheLinkEmpty(t *testing.T) {
	onStage(t, func(s *stage) {
		ann, bob := s.arrive("Ann"), s.arrive("Bob")
		paste := strings.Repeat("tell Ann hi\n", 2*wire.MaxWaiting)
		ann.types(paste + "say done").reads("You say: done").isConnected(true)
		bob.reads("Ann says: done")
	})
}

func TestAShortQuitAsksBeforeLosingGold(t *testing.T) {
	onStage(t, func(s *stage) {
		s.arrive("Ann").types("e\ne\ns\nq\nn").reads("Quit, with 21 gold").isConnected(true).types("quit").isConnected(false)
	})
}

func TestQuitIsNoName(t *testing.T) {
	onStage(t, func(s *stage) { s.connect().types("quit").misses("Welcome").isConnected(false) })
}

func TestACrowdHearsShoutsAndMovementLateButInOrder(t *testing.T) {
	onStage(t, func(s *stage) {
		var crowd []*client
		for i := range 40 {
			crowd = append(crowd, s.arrive(fmt.Sprint("Hero", i)))
		}
		crowd[0].types("east\nshout one\nwest\nshout two\neast").waits(time.Second)
		for _, hero := range crowd[1:] {
			hero.reads("Hero0 goes east.", "Hero0 shouts: one", "Hero0 arrives", "Hero0 shouts: two", "Hero0 goes east.").misses("Hero0")
		}
	}, func(c *world.Config, _ *Host) { c.Capacity = 40 })
}
