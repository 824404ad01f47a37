package session

import (
	"regexp"
	"testing"
)

func TestADeleteButtonErasesOnlyItsOwnLetter(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.connect(new(page).opens).types("Ann").keptWith("sesame42"), r.keyed("Bob")
		bob.does("mail Ann apple\nmail Ann berry\nmail Ann cherry")
		buttons := regexp.MustCompile(`mail delete #\d+`).FindAllString(ann.skips().does("mail").unread(), -1)
		bob.skips().does(buttons[2]).reads("no longer in your mailbox")
		ann.does(buttons[0] + "\nmail\n" + buttons[1]).skips()
		ann.does(buttons[1]).misses("Erased").reads("no longer in your mailbox")
		ann.does("mail delete 1").misses("Erased").reads("no longer in your mailbox")
		ann.does("mail").misses("apple").misses("berry").reads("cherry")
	})
}
