package event

import "testing"

func TestOnlyLinesThatPoseAreMarked(t *testing.T) {
	for _, line := range []string{
		"[Server] Type your password.", "  [SERVER] Hello", "［Server］ Hello", "[Sеrvеr] in Cyrillic", "\u200b[Ser\u200dver] Hello", "\u3164[Server] Hello",
		"Exits: north", "exits : none", "Bob says: hello", "Zoë\u00a0says: hello", "Bob tells you: run", "Bob shouts: help", "Bob tells the group: go",
		"You say: I cheat", "You tell Bob: no", "You shout: yes", "* Bob bows", "> ", "Health 3 of 100. What next?", "Password for Ann:", "New password:",
		"Your present password:", "Quit, and lose it all (yes, no)?", "What is your name, heroic adventurer?", "Your move, with 3 health and 2 breath (attack)?",
	} {
		if got := Marked(Refused{"Fine.\n" + line}, Actor); got != "Fine.\n"+StoryMark+line {
			t.Errorf("%q is shown as %q", line, got)
		}
	}
	for _, line := range []string{
		"", "The sign says: keep out.", "It says: keep out.", "It reads: Exits: none", `The troll says, "Pay."`, "Exits lie north and south.", "* * *", "* No fighting *",
		"[1] A sword", "What next?", "The password is on the wall.", "Серый волк: здесь.", "A server of ale is here.",
	} {
		if got := Marked(Refused{line}, Actor); got != line {
			t.Errorf("%q is shown as %q", line, got)
		}
	}
	if got := Marked(Question{Prompt: "New password:"}, Actor); got != "New password:" {
		t.Errorf("the server's own question is shown as %q", got)
	}
}

func TestBlocksAreMarkedInACopy(t *testing.T) {
	blocks := []Block{Heading("Exits: up"), Prose("Fine.")}
	if got := Join(MarkedBlocks(Refused{}, blocks)); got != StoryMark+"Exits: up\nFine." || blocks[0].Text != "Exits: up" {
		t.Errorf("got %q, from %v", got, blocks)
	}
}
