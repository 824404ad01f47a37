package session

import (
	"testing"

	"catacomb/internal/store"
)

// byTicket returns a lasting hero whose page has been reloaded, and has given no password since.
func (r *testServer) byTicket(name string) *client {
	r.Helper()
	r.keyed(name).keptWith("sesame42").quits()
	tab := new(page)
	r.connect(tab.opens).types(name + "\nsesame42").reads("Welcome back").losesLink()
	return r.connect(tab.opens).waits(commitTime).reads("Welcome back").skips()
}

func TestAPageThatCameBackByItsTicketIsAskedThePasswordBeforeItChangesAnAccount(t *testing.T) {
	for lines, done := range map[string]string{
		"delete\nAnn":        "Ann has been deleted",
		"keys remove 1":      "Removed SHA256",
		"reset-password Ann": "New password",
		"grant Bob":          "Bob is now an admin",
		"erase Bob --yes":    "Erased 1 hero",
	} {
		t.Run(lines, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				h := r.host
				h.Console = r.console()
				r.keyed("Bob").quits()
				ann := r.byTicket("Ann")
				hero, err := h.Store.HeroNamed(r.ctx, "Ann")
				r.must(err)
				r.must(h.Store.SetAdmin(r.ctx, hero.ID, true))
				ann.does(lines).reads("Your present password:").types("a guess").waits(5 * pace).misses(done).reads("wrong password")
				ann.does(lines).reads("Your present password:").types("sesame42").waits(5 * pace).reads(done)
			})
		})
	}
}

func TestAGuestCannotKeepANameThatHasSinceBeenBlocked(t *testing.T) {
	onServer(t, func(r *testServer) {
		guest := r.connect().types("Rudeword")
		r.must(r.host.Store.SetAdminRule(r.ctx, store.AdminRule{Kind: store.BlockWord, Subject: store.WordSubject("rude")}))
		guest.types("password\nsesame42\nsesame42").misses("Password saved").reads("That name is not allowed")
	})
}
