package session

import (
	"io"
	"strings"
	"testing"
	"time"

	"catacomb/internal/client/display"
)

func TestLaterTalkGoesAheadOfWaitingMovesWhichAreShown(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types(toFight).reads("versus")
		ann.types("north").reads("Waiting: north. Type stop to forget it.")
		ann.types("north").types("east").reads("Waiting: north, north, east. Type stop to forget them.")
		ann.types("say help").reads("You say: help").types("look").reads("versus").types("who").reads("online").misses("defeated")
		ann.waits(10*pace).reads("defeated!", "Ann at 1,1", "Ann at 0,1", "Ann at 0,2")
	})
}

func TestALaterPasteKeepsItsOwnOrder(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types(toFight + "\nnorth").misses("Waiting")
		ann.types("say one\nnorth\nsay two").reads("You say: one").misses("You say: two")
		ann.waits(10*pace).reads("Ann at 1,1", "Ann at 0,1", "You say: two")
	})
}

func TestTalkGoesAheadOfAWaitingChangeOfGame(t *testing.T) {
	onStage(t, func(s *stage) {
		s.arrive("Ann").types(toFight).types("play arena").types("say soon").reads("You say: soon").misses("defeated")
		s.arrive("Bob").types(toFight).types("quit").types("say bye").reads("You say: bye").waits(10 * pace).isConnected(false)
	})
}

func TestAPasswordTypedAheadIsNeitherShownNorRun(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types(toFight).types("north").types("password").types("'tis a secret").types("'tis a secret")
		ann.waits(10 * pace).misses("secret").reads("Password saved")
	})
}

func TestAnOrderGivenTwiceActsOnce(t *testing.T) {
	t.Run("auto", func(t *testing.T) {
		onStage(t, func(s *stage) {
			ann := s.arrive("Ann").types("play arena easy").types("auto").types("auto").waits(3 * pace).reads("Round 3: ")
			ann.types("retire").reads("Rounds survived: 3\n", "You bank 3 gold")
		})
	})
	t.Run("auto, pasted", func(t *testing.T) {
		onStage(t, func(s *stage) {
			s.arrive("Ann").types("play arena easy\nauto\nauto").waits(3 * pace).types("retire").reads("You bank 3 gold")
		})
	})
	t.Run("next", func(t *testing.T) {
		onStage(t, func(s *stage) {
			ann := s.arrive("Ann").types("play arena easy").types("next").types("next").waits(time.Minute)
			ann.reads("Ready for round 2").misses("Round 2")
			// The same order twice in one paste is meant twice.
			ann.types("next\nnext").waits(time.Minute).reads("Ready for round 4")
		})
	})
}

func TestAnOrderUnderAutoHoldsNothingUp(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("play arena easy").types("auto").types("next").waits(2 * pace)
		ann.reads("already carrying out an order").types("retire").reads("You bank 2 gold")
		bob := s.arrive("Bob", onXterm).types("play arena easy").types("auto").types("next").waits(2 * pace).types("q")
		bob.reads("Quit, and lose the 2 gold").waits(5 * pace).misses("Round 3")
	})
}

func TestLeavingABattleAsksBeforeFightingItOut(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("play arena 0\nattack 1").skips()
		ann.types("play catacomb").reads("fought to its end").types("no").waits(5 * pace).misses("You hit").reads("Which enemy")
		ann.types("play catacomb").types("yes").waits(100*pace).reads("You hit", "Run over", "Ann at 0,0")
	})
}

func TestThePanelShowsWhatWaitsWithAButtonToStopIt(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.connect(func(c *Conn) { c.Display = new(display.Browser) }).types("Ann\n" + toFight)
		ann.types("north").reads(`"targets":[{"label":"Stop","line":"stop"}],"waiting":["north"]`)
		if after := ann.types("stop").reads("forget 1").unread(); !strings.Contains(after, `"status"`) || strings.Contains(after, `"waiting"`) {
			t.Errorf("after stop: %s", after)
		}
	})
}

func TestCancelCallsOffAWaitingQuitAndTheGamesAreListedAtOnce(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types(toFight).types("quit").types("play").reads("The games:")
		ann.types("cancel").reads("forget 1 waiting command").waits(10 * pace).isConnected(true)
	})
}

type closedChannel struct{ io.Reader }

func (closedChannel) Write([]byte) (int, error) { return 0, io.EOF }

func TestAWriteThatMeetsEOFEndsTheSessionEvenInAFight(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.connect(func(c *Conn) { c.Stream = closedChannel{strings.NewReader("Ann\n" + toFight + "\n")} })
		ann.waits(commitTime).isConnected(false)
	})
}
