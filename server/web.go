package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"time"

	"catacomb/internal/client/page"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/wire"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// maxListedHeroes is how many heroes /api/who names.
const maxListedHeroes = 200

// A webServer serves the page, its WebSocket, the JSON API and the builders' editor.
type webServer struct{ *services }

// handler serves the browser client and the public API.
func (s webServer) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page.Files))
	mux.HandleFunc("GET /{$}", s.pageHandler("index.html"))
	mux.HandleFunc("GET /event", s.pageHandler("event.html"))
	mux.HandleFunc("GET /ws", s.serveWebSocket)
	mux.HandleFunc("GET /healthz", jsonHandler(s.health))
	mux.HandleFunc("GET /api/who", jsonHandler(s.who))
	mux.HandleFunc("GET /api/top", jsonHandler(s.top))
	mux.HandleFunc("GET /api/event", jsonHandler(s.event))
	mux.HandleFunc("GET /api/upcoming", jsonHandler(s.upcoming))
	mux.HandleFunc("GET /api/event.csv", s.serveEventCSV)
	s.addEditorRoutes(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}

// pageHandler serves an HTML file. Any element whose whole text is the product's name gets the server's name instead.
func (s webServer) pageHandler(file string) http.HandlerFunc {
	body, _ := fs.ReadFile(page.Files, file) // The file is embedded, so reading it cannot fail.
	body = bytes.ReplaceAll(body, []byte(">"+productName+"<"), []byte(">"+html.EscapeString(s.config.displayName())+"<"))
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, file, time.Time{}, bytes.NewReader(body))
	}
}

// who lists the heroes who are online. Anyone may read the list, so it has no addresses or keys.
func (s webServer) who(r *http.Request) (any, error) {
	type hero struct {
		Name string    `json:"name"`
		Game game.Spec `json:"game"`
	}
	answer, err := s.host.World.Ask(r.Context(), wire.Query{Op: wire.Who, Limit: maxListedHeroes})
	heroes := []hero{}
	for _, h := range answer.Heroes {
		heroes = append(heroes, hero{Name: h.Name, Game: h.Spec})
	}
	return map[string]any{"count": answer.Count, "heroes": heroes}, err
}

// top returns one page of a leaderboard.
func (s webServer) top(r *http.Request) (any, error) {
	s.recordsMu.Lock()
	defer s.recordsMu.Unlock()
	query := r.URL.Query()
	args := query.Get("board") + " " + query.Get("day") + " " + query.Get("page")
	return records.ReadTop(r.Context(), s.store, args, 0, "")
}

// event returns the leading results of a scheduled event.
func (s webServer) event(r *http.Request) (any, error) {
	return s.readEventResults(r, records.EventShown)
}

// upcoming returns the event that is open or due, if there is one. Having none is usual, and so is not an error.
func (s webServer) upcoming(r *http.Request) (any, error) {
	results, err := s.readEventResults(r, records.EventShown)
	if errors.As(err, new(records.UnknownBoardError)) || err == nil && results.State == records.Over {
		return map[string]any{"event": nil}, nil
	}
	return map[string]any{"event": results}, err
}

func (s webServer) serveEventCSV(w http.ResponseWriter, r *http.Request) {
	results, err := s.readEventResults(r, records.EventExported)
	if err != nil {
		writeAPIError(w, err)
		return
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="event-%d.csv"`, results.ID))
	_ = results.WriteCSV(w) // A write fails only if the client has gone.
}

func (s webServer) readEventResults(r *http.Request, length int) (records.Results, error) {
	s.recordsMu.Lock()
	defer s.recordsMu.Unlock()
	return records.ReadResults(r.Context(), s.store, r.URL.Query().Get("id"), store.Page{Length: length})
}

// jsonHandler returns a handler that calls answer with a time limit, and sends its result or its error as JSON.
func jsonHandler(answer func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		body, err := answer(r.WithContext(ctx))
		if err != nil {
			writeAPIError(w, err)
			return
		}
		writeJSON(w, http.StatusOK, body)
	}
}

// writeAPIError sends the text of an error only if its type is known to be safe for anyone to read.
func writeAPIError(w http.ResponseWriter, err error) {
	switch {
	case errors.As(err, new(records.UnknownBoardError)):
		writeJSON(w, http.StatusNotFound, errorBody(err.Error()))
	case errors.As(err, new(healthError)):
		writeJSON(w, http.StatusServiceUnavailable, errorBody(err.Error()))
	default:
		writeJSON(w, http.StatusServiceUnavailable, errorBody("the server cannot answer just now"))
	}
}

func errorBody(message string) map[string]string {
	return map[string]string{"status": "error", "error": message}
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // A write fails only if the client has gone.
}
