package session

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"catacomb/session/internal/conversation"
	"catacomb/world"
)

func TestOneLineCanBeSeveralCommands(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann")
		ann.types("!").reads("no command to repeat")
		ann.types("e; e ;;w").reads("at 0,1", "at 0,2", "at 0,1")
		ann.types("!").reads("at 0,2", "at 0,3", "at 0,2")
		ann.types("2W1s").reads("at 0,1", "at 0,0", "at 1,0")
		ann.types("n;say a;b;w").reads("at 0,0", "You say: a;b;w").misses("can't move")
		ann.types("say a;").reads("You say: a;")
		ann.types("'3n;e").reads("You say: 3n;e")
		ann.types("51e").reads("Nothing was done", "more than 50").misses("at 0,1")
		ann.types("999999999e999999999w").reads("more than 50")
	})
}

func TestAPasswordIsNeverSplitOrRepeated(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.arrive("Ann").types("alias secret say LEAKED\npassword\nsecret;3n;secret\nsecret;3n;secret").reads("Password saved")
		ann.types("!").misses("LEAKED").types("cancel").skips()
		ann.types("look;password;secret\ncancel").misses("LEAKED").quits()
		r.connect().types("Ann\nsecret;3n;secret").reads("Welcome back")
	})
}

func TestAliasesTakeArgumentsAndStayWithTheHero(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.arrive("Bob")
		ann.does("alias hi smile $1;say Hello, $*!\nalias t tell bob\nalias look look;score\nalias quit n").reads("always means itself").quits()
		ann = r.keyed("Ann").does("HI bob\nt one;two\nlook").reads("You smile at Bob.", "Banked gold")
		bob.reads("* Ann smiles at you.", "Ann says: Hello, bob!", "Ann tells you: one;two")
		ann.does("unalias t\nalias").reads("no longer an alias", "Your aliases").misses("tell bob")

		ann.does("alias a b;b;b;b;b;b;b;b\nalias b c;c;c;c;c;c;c;c\nalias c who\na").reads("more than 50").misses("online")
		ann.does("alias xx yy\nalias yy xx\nxx").reads("can't move")
		ann.does("alias big say $*$*$*$*$*$*$*$*\nbig " + strings.Repeat("x", 900)).reads("Nothing was done")
	})
}

func TestWhatALineStandsForCountsAgainstTheRate(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("alias x " + strings.Repeat("time;", 50) + "\nx\nx\nx\nx\nx\nx")
		if done := strings.Count(ann.unread(), "It is "); done > conversation.LineBurst {
			t.Errorf("%d commands ran at once", done)
		}
		if done := strings.Count(ann.waits(time.Minute).unread(), "It is "); done != 300 {
			t.Errorf("%d commands ran in the end", done)
		}
	}, func(_ *world.Config, h *Host) { h.Rate = 20 })
}

func TestAPasswordBehindShorthandIsNotShown(t *testing.T) {
	for i, lines := range []string{"e;password hunter2", "e;password\nhunter2", "pw hunter2", "pw\nhunter2"} {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			onServer(t, func(r *testServer) {
				ann := r.arrive("Ann").types("alias pw password").types(toFight).reads("versus")
				ann.types("north").skips().types(lines).misses("hunter2").reads("Waiting: north, ")
			})
		})
	}
}
