package session

import "testing"

func TestSmallTalkIsSaidAloud(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann")
		for _, line := range []string{"hello", "hi", "thanks", "hello, Bob!"} {
			ann.types(line).reads("You say: " + line + "\n")
		}
		ann.types("Bob, are you there?").reads("You can't move that way!", "type say")
		ann.types("potato").misses("type say")
	})
}

func TestAPlayersPlainWordsAreNotTakenForCommands(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann := r.keyed("Ann")
		ann.types("kick").misses("admin").types("withdraw 5").reads("no bank")
		ann.types("play realm").waits(commitTime).reads("The quay").skips()
		ann.does("tell tib about the sea").reads("New quest")
		ann.does("tell tib about the sea").reads("Somebody rang the abbey bell")
		ann.does("report to tib").reads("If you get stuck")
		ann.does("hi").reads("You say: hi", "If you get stuck")
		ann.does("tell Zed hello").reads("Zed")
		ann.does("kick bollard").reads("same size as Tib")
		ann.does("poke bollard").reads("same size as Tib")
		ann.does("listen").reads("You hear nothing")
		ann.does("where is the whale?").reads("Tib says", "Four Fathoms")
		ann.does("watch the boats").reads("properly tied up")
		ann.does("stop tib").reads("gives you a look")
		ann.does("lok boats").reads("Did you mean")
		ann.does("status").reads("Experience")
		ann.does("kick Ann").misses("admin")
		ann.does("cast").reads("Type skills")
		ann.does("equipment").misses("Skills")
	})
}

func TestARealmsAnswersDoNotSwallowCommands(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann := r.keyed("Ann")
		bob := r.keyed("Bob")
		ann.types("play realm").waits(commitTime).reads("The quay").skips()
		bob.types("play realm").waits(commitTime).reads("The quay").skips()
		ann.does("where is Bob?").reads("Bob: The quay")
		ann.does("are you there Bob?").reads("type say").does("save").reads("saved as it goes")
		ann.does("chat with tib").reads("New quest")
		ann.does("north").reads("The fish market")
		ann.does("chat meet me by the fishwives").waits(commitTime).reads("You chat: meet me")
		ann.does("chat to the fishwives").reads("would be charging")
	})
}
