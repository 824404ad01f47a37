package session

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/session/internal/login"
	"catacomb/world"
)

const (
	cp1251Word = "\xef\xe0\xf0\xee\xeb\xfc"
	latin1Zoe  = "Zo\xeb"
)

func onTelnet(c *Conn) { c.Display = display.NewTelnet(nil) }

var everyClient = map[string]func(*Conn){"pipe": func(*Conn) {}, "terminal": onXterm, "telnet": onTelnet}

// A page keeps the last ticket that it was given, as a browser does.
type page struct{ ticket wire.Ticket }

func (p *page) opens(c *Conn) {
	c.Display = new(display.Browser)
	c.Transport = "web"
	if ticket := p.ticket; ticket.Hero != 0 {
		c.Ticket = &ticket
	}
	c.SendTicket = func(t wire.Ticket) { p.ticket = t }
}

func TestALineTypedAheadOfARefusedNameIsNoName(t *testing.T) {
	for name, onClient := range everyClient {
		t.Run(name, func(t *testing.T) {
			log := &client{T: t}
			onStage(t, func(s *stage) {
				ann := s.arrive("Ann")
				s.connect(withKey("Bob")).types("Bob")
				for _, refused := range []string{"Ann Lee", "Ann", "Bob", latin1Zoe, "server"} {
					s.connect(onClient).types(refused+"\r\nsesame42\r").misses("sesame42").reads("in case it held a password", login.NameQuestion)
				}
				late := s.connect(onClient)
				go func() { _, _ = late.keys.Write([]byte("Ann\r\n")) }()
				late.waits(time.Millisecond).types("sesame42").misses("sesame42")
				s.connect(onClient).types("Ann sesame42").misses("sesame42")
				ann.misses("sesame42")
				log.misses("sesame42")
			}, func(_ *world.Config, h *Host) { h.Log = slog.New(slog.NewTextHandler(log, nil)) })
		})
	}
}

func TestAPasswordAfterABlankLineIsNoName(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").keptWith("sesame42").quits()
		p := r.connect(onTelnet).types("Ann\r\x00\r\nsesame42\r\x00\r").misses("sesame42").reads("in case it held a password", login.NameQuestion)
		p.types("Ann").types("").types("Bob").reads("Welcome, Bob")
	})
}

func TestAPasswordAfterItsCommandIsNeitherEchoedNorRecalled(t *testing.T) {
	onStage(t, func(s *stage) {
		s.arrive("Ann", onXterm).types("password hunter22").types("pass hunter22").types("\x1b[A").misses("hunter22").reads("Type password alone")
		s.arrive("Di", onXterm).types("passwd hunter22").types("Pasword hunter22").types("\x1b[A").misses("hunter22").reads("Did you mean password?")
		s.connect(new(page).opens).types("Bob").types("login Cy hunter22").misses("hunter22")
	})
}

func TestAPasswordChangeThatALostLinkCutsOffIsAbandonedInSecret(t *testing.T) {
	for name, before := range map[string]string{"guest": "", "lasting": "password\nsesame42\nsesame42\n"} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				tab := new(page)
				r.connect(tab.opens).types("Ann\n" + before + "password").reads("New password").losesLink()
				ann := r.connect(tab.opens).waits(commitTime).reads("was abandoned", `"secret"`)
				ann.types("hunter22").misses("hunter22").reads("Ann at 0,0").losesLink()
				r.connect(tab.opens).waits(commitTime).misses("abandoned").reads("Ann at 0,0")
			})
		})
	}
}

func TestALineThatIsNotUTF8IsRefusedWithItsCure(t *testing.T) {
	for name, onClient := range everyClient {
		t.Run(name, func(t *testing.T) {
			onStage(t, func(s *stage) {
				p := s.connect(onClient).types(latin1Zoe).misses("Welcome").reads("not UTF-8", "encoding").types("Ann")
				for _, line := range []string{"say caf\xe9", "say \xff\xec", "say \xff\xf4 \xff", "say \xe2\x82"} {
					p.skips().types(line).misses("You say").reads("not UTF-8").isConnected(true)
				}
				p.types("password\n" + cp1251Word + "123456\n" + cp1251Word + "123456").misses("Password saved").misses("123456").reads("not UTF-8")
			})
		})
	}
}

func TestWhatLoggedInWithTheFirstReleaseStillDoes(t *testing.T) {
	onServer(t, func(r *testServer) {
		hash, err := r.host.Passwords.Hash(r.Context(), "123456")
		r.must(err)
		r.must(r.host.Store.CreateHero(r.Context(), store.Hero{ID: 1, Name: "help", Password: hash}, ""))
		r.must(r.host.Store.CreateHero(r.Context(), store.Hero{ID: 2, Name: "Zo", Password: hash}, ""))
		r.must(r.host.Store.CreateHero(r.Context(), store.Hero{ID: 3, Name: "Admin"}, "SHA256:Admin"))
		r.connect().types("help\n123456").reads("no sign-up", "Welcome back, help")
		r.connect().types(latin1Zoe+"\n"+cp1251Word+"123456").reads("has never counted", "Welcome back, Zo")
		r.keyed("Admin").reads("Welcome back, Admin")
	})
}

func TestTheFirstScreenSaysHowToComeBack(t *testing.T) {
	onStage(t, func(s *stage) {
		s.connect(new(page).opens).reads("To come back to one, give its name", login.NameQuestion)
	})
}

func TestWordsThatANewcomerTriesAreNoNames(t *testing.T) {
	onStage(t, func(s *stage) {
		p := s.connect().types("HELP").reads("no sign-up", login.NameQuestion).types("?").reads("no sign-up")
		for _, word := range []string{"new", "look", "Exit", "Server", "\u0410dmin", "you"} {
			p.types(word).misses("Welcome").reads(login.NameQuestion)
		}
		p.types("O\u2019Neil").reads("Welcome, O'Neil.")
		s.arrive("Ann").types("tell o\u2019neil\u00a0hi").reads("You tell O'Neil: hi")
	})
}

func TestAStrangeKeyIsToldOfIdentitiesOnly(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").quits()
		r.connect(withKey("the agent's")).types("Ann").reads("That name is taken", "IdentitiesOnly=yes")
	})
}

func TestLeavingEndsEveryPagesTicket(t *testing.T) {
	for name, lines := range map[string]string{
		"a guest quits": "quit", "a guest is deleted": "delete\nAnn", "another logs in": "login\nyes",
		"a lasting hero quits": "password\nsesame42\nsesame42\nscore",
	} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				tab := new(page)
				ann := r.connect(tab.opens).types("Ann")
				other := *tab
				ann.types(lines)
				if tab.ticket.PasswordStamp != "" {
					other = *tab
					ann.types("quit")
				}
				r.connect(other.opens).waits(commitTime).misses("Welcome").reads(login.NameQuestion)
			})
		})
	}
}

func TestASessionThatCameByTicketIsAskedTheOldPassword(t *testing.T) {
	onServer(t, func(r *testServer) {
		tab := new(page)
		r.connect(tab.opens).types("Ann").keptWith("sesame42").losesLink()
		ann := r.connect(tab.opens).waits(commitTime)
		ann.types("password\nhunter22\nhunter22").waits(time.Second).misses("hunter22").misses("saved").reads("Your present password", "wrong password")
		ann.types("password\nsesame42\nhunter22\nhunter22").reads("Password saved")
	})
}

// A slowWorld runs something just before a login reaches the world.
type slowWorld struct {
	wire.World
	meanwhile func()
}

func (w slowWorld) Send(ctx context.Context, link *wire.Link, request wire.Request) error {
	if request.Resume {
		w.meanwhile()
	}
	return w.World.Send(ctx, link, request)
}

func TestAHeroDeletedWhileItsLoginWaitsIsNotWelcomedBack(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").quits()
		ann, err := r.host.Store.HeroNamed(r.Context(), "Ann")
		r.must(err)
		r.host.World = slowWorld{r.host.World, func() { r.must(r.host.Store.DeleteHero(r.Context(), ann.ID)) }}
		r.keyed("Ann").waits(commitTime).misses("Welcome").reads("has just been deleted", login.NameQuestion).types("Bob").reads("Bob at 0,0")
	})
}

func TestAPageTakesItsHeroUnaskedOnlyFromItsOwnOldConnection(t *testing.T) {
	onServer(t, func(r *testServer) {
		phone := new(page)
		stale := r.connect(phone.opens).types("Ann").keptWith("sesame42")
		r.connect(phone.opens).waits(commitTime).reads("Welcome back")
		stale.isConnected(false)
		asleep := *phone
		laptop := r.connect().types("Ann\nsesame42").reads("Welcome back")
		woken := r.connect(asleep.opens).waits(commitTime).reads("Bring Ann here")
		laptop.isConnected(true)
		woken.types("yes").reads("Welcome back")
		laptop.isConnected(false)
	})
}

func TestAPasswordStuckToItsCommandIsNeverShownBack(t *testing.T) {
	for _, line := range []string{
		"password=sesame", "PASSWORD:sesame", "passwordsesame", "pasword=sesame", "pass=sesame", "/password sesame", "password＝sesame",
		"look;password=sesame", "password=open;sesame", "settings password sesame",
	} {
		t.Run(line, func(t *testing.T) {
			onStage(t, func(s *stage) {
				ann := s.connect(new(page).opens).types("Ann").types(toFight + "\neast\n" + line).reads("Waiting")
				ann.waits(20 * pace).misses("sesame")
			})
		})
	}
}
