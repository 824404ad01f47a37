//go:build unix

package e2e

import (
	"crypto/hmac"
	"crypto/sha256"
	"database/sql"
	"encoding/base64"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	_ "modernc.org/sqlite"
)

func TestTheWebSocketChecksOrigin(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--origins", "friend.example")
	for origin, want := range map[string]int{
		"http://" + s.address("http"):             http.StatusSwitchingProtocols,
		"https://friend.example":                  http.StatusSwitchingProtocols,
		"https://stranger.example":                http.StatusForbidden,
		"https://friend.example.stranger.example": http.StatusForbidden,
		"http://" + loopback + ":1":               http.StatusForbidden,
		"null":                                    http.StatusForbidden,
	} {
		if _, status := s.dialPage(origin); status != want {
			t.Errorf("from %s: status %d, want %d", origin, status, want)
		}
	}
}

func TestEveryWebAnswerHasItsTypeAndPolicy(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for _, want := range []struct {
		path, kind string
		status     int
	}{
		{"", "text/html", http.StatusOK},
		{"js/main.js", "text/javascript", http.StatusOK},
		{"css/theme.css", "text/css", http.StatusOK},
		{"favicon.svg", "image/svg+xml", http.StatusOK},
		{"healthz", "application/json", http.StatusOK},
		{"api/top?board=chess", "application/json", http.StatusNotFound},
		{"nothing", "text/plain", http.StatusNotFound},
	} {
		status, header, _ := s.fetch(want.path)
		if status != want.status {
			t.Errorf("/%s: status %d, want %d", want.path, status, want.status)
		}
		contains(t, header.Get("Content-Type"), want.kind)
		contains(t, header.Get("X-Content-Type-Options"), "nosniff")
		contains(t, header.Get("Referrer-Policy"), "no-referrer")
		contains(t, header.Get("Content-Security-Policy"), "default-src 'none'", "script-src 'self'", "frame-ancestors 'none'")
		lacks(t, header.Get("Content-Security-Policy"), "unsafe", "*")
	}
}

func TestTheWebAPI(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--pace", "0")
	answers := func(path string, wants ...string) {
		t.Helper()
		_, _, body := s.fetch(path)
		contains(t, body, wants...)
	}
	answers("healthz", `{"status":"ok"}`)
	answers("api/who", `{"count":0,"heroes":[]}`)
	answers("api/top", `{"boards":[]}`)
	answers("api/top?board=chess", `"status":"error"`, "there is no board called chess")

	ann := s.pageSocket("").login("Ann")
	answers("api/who", `{"count":1,"heroes":[{"name":"Ann","game":{"kind":"catacomb","size":7}}]}`)
	ann.send("play arena survival easy", "next", "retire")
	ann.expect("Run over", "You rest at the camp")
	answers("api/top", `"board":"week"`, `"board":"easy"`)
	answers("api/top?board=easy", `{"boards":[{"board":"easy","title":"Arena, easy","unit":"rounds","party":false,`+
		`"entries":[{"rank":1,"hero":"Ann","guest":true,"score":1,"run":1}]}]}`)
}

func TestBadFramesHurtNobodyElse(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann, bob := s.pageSocket(""), s.pageSocket("").login("Bob")
	ann.login("Ann")
	for _, frame := range []string{"", "{", "null", "[]", `"say raw"`, `{"line": 7}`, `{"line": null}`, "\xff\xfe", strings.Repeat("[", 60_000)} {
		ann.frame(frame)
	}
	ann.expectWithout(ann.mark(), "[refused]", "raw")
	ann.send("say " + strings.Repeat("x", 5000))
	ann.expect("That line is too long")

	// The server may hang up before the whole frame is written.
	_ = ann.conn.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"line": "say %s"}`, strings.Repeat("x", 1<<20)))
	ann.expectClosed()
	bob.expectWithout("Ann is away.", "xxx")
	bob.sync()
}

// reissue signs a token's claims with the server's own key, and another expiry.
func (s *server) reissue(token string, expires time.Time) string {
	s.t.Helper()
	db, err := sql.Open("sqlite", "file:"+filepath.Join(s.data, "catacomb.db")+"?mode=ro")
	check(s.t, err)
	defer db.Close()
	var key []byte
	check(s.t, db.QueryRow(`SELECT value FROM secrets WHERE name = 'tokens'`).Scan(&key))

	body, _, _ := strings.Cut(token, ".")
	claims, err := base64.RawURLEncoding.DecodeString(body)
	check(s.t, err)
	claims = regexp.MustCompile(`"expires":\d+`).ReplaceAll(claims, fmt.Appendf(nil, `"expires":%d`, expires.Unix()))
	body = base64.RawURLEncoding.EncodeToString(claims)
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(body))
	return body + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func TestOnlyAGoodTokenLogsIn(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.pageSocket("")
	ann.login("Ann")
	extended := s.reissue(ann.token(), time.Now().Add(time.Hour))
	claims, _, _ := strings.Cut(extended, ".")
	_, signature, _ := strings.Cut(ann.token(), ".")
	for _, bad := range []string{"nonsense", claims, claims + "." + signature, s.reissue(ann.token(), time.Now().Add(-time.Minute))} {
		s.pageSocket(bad).expectWithout(nameQuestion, "Ann")
	}
	ann.sync()

	// A page that was told to forget its token, and then cut off, would lose its hero.
	s.pageSocket(extended).expectWithout("Welcome back, Ann.", "[token] \n")
	contains(t, ann.expectClosed(), "logged in from somewhere else", "[goodbye]")
}

func TestATokenOutlivesARestartButNotAPasswordChange(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.pageSocket("")
	ann.login("Ann")
	tokens := []string{ann.token()}
	for _, password := range []string{"first secret", "second secret"} {
		ann.send("password", password, password)
		lacks(t, ann.expect("[secret]", "[secret]", "Password saved."), password)
		tokens = append(tokens, ann.token())
	}

	s.restart()
	lacks(t, ann.expectClosed(), "[goodbye]")
	for _, old := range tokens[:2] {
		s.pageSocket(old).expectWithout(nameQuestion, "Ann")
	}
	ann = s.pageSocket(tokens[2])
	ann.expect("Welcome back, Ann.")
	ann.send("quit")
	ann.expect("Farewell, Ann.", "[token] \n", "[goodbye]")
}
