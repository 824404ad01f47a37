package permit

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

func TestCheck(t *testing.T) {
	ctx := t.Context()
	db, err := store.Open(ctx, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for _, err := range []error{
		db.CreateHero(ctx, store.Hero{ID: 1, Name: "Ada"}, "ada's key"),
		db.SetAdmin(ctx, 1, true),
		db.CreateHero(ctx, store.Hero{ID: 2, Name: "Bo"}, "ada's key"),
		db.Drafts().SetBuilder(ctx, 2, true),
		db.SetAdminRule(ctx, store.AdminRule{Kind: store.Ban, Subject: store.NameSubject("Eve")}),
		db.SetAdminRule(ctx, store.AdminRule{Kind: store.Ban, Subject: store.NameSubject("Old"), Until: 1}),
		db.SetAdminRule(ctx, store.AdminRule{Kind: store.Mute, Subject: store.NameSubject("Max")}),
		db.SetAdminRule(ctx, store.AdminRule{Kind: store.Mute, Subject: store.KeySubject("loud key")}),
		db.SetAdminRule(ctx, store.AdminRule{Kind: store.Allow, Subject: store.NameSubject("Guy")}),
		db.SetAdminRule(ctx, store.AdminRule{Kind: store.BlockWord, Subject: store.WordSubject("rude")}),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	vic := store.Hero{Name: "Vic", Settings: store.Settings{Ignored: []string{"élan"}}}
	const allowed = "<nil>"
	for _, c := range []struct {
		who    Caller
		action Action
		want   string
	}{
		{Caller{Name: "EVE"}, Connect, "banned"},
		{Caller{Name: "Eve"}, CreateHero, "banned"},
		{Caller{Name: "Eve", Key: "ada's key"}, Connect, allowed},
		{Caller{Name: "Old"}, Connect, allowed},
		{Caller{Name: "Ned"}, CreateHero, "by invitation"},
		{Caller{Name: "Guy"}, CreateHero, allowed},
		{Caller{Name: "Max"}, Talk, "muted"},
		{Caller{Name: "Ned", Key: "loud key"}, TalkTo(vic), "muted"},
		{Caller{Name: "Ned", Mute: &wire.Muted{Lifted: true}, FormerName: "Max"}, Talk, "muted"},
		{Caller{Name: "Élan"}, TalkTo(vic), "ignores"},
		{Caller{Name: "Ned"}, TalkTo(vic), allowed},
		{Caller{}, UseName("The R u.d3 Hall"), "not allowed"},
		{Caller{}, UseName("The Red Hall"), allowed},
		{Caller{Hero: 2, Key: "ada's key"}, Administer, "only an admin"},
		{Caller{Key: "ada's key"}, Administer, allowed},
		{Caller{Hero: 1}, StartRealm, allowed},
		{Caller{Hero: 2}, StartRealm, allowed},
		{Caller{Hero: 3}, StartRealm, "not a builder"},
		{Caller{Hero: 1, ByTicket: true}, ChangeAccount, "password"},
		{Caller{Hero: 1}, ChangeAccount, allowed},
	} {
		got := fmt.Sprint(Checker{Store: db, InviteOnly: true}.Check(ctx, c.who, c.action))
		if !strings.Contains(got, c.want) {
			t.Errorf("%+v doing %+v: got %q, want %q", c.who, c.action, got, c.want)
		}
	}
}
