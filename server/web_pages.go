package server

import (
	"bytes"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"time"

	"catacomb/internal/client/page"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
)

// namedPage serves one of the pages, with the server's name wherever an element has only the product's.
func (s *server) namedPage(file string) http.HandlerFunc {
	body, _ := fs.ReadFile(page.Files, file) // it is embedded
	body = bytes.ReplaceAll(body, []byte(">"+product+"<"), []byte(">"+html.EscapeString(s.config.name())+"<"))
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, file, time.Time{}, bytes.NewReader(body))
	}
}

func (s *server) routeEvents(mux *http.ServeMux) {
	read := func(r *http.Request, length int) (records.Results, error) {
		s.gate.browsing.Lock()
		defer s.gate.browsing.Unlock()
		return records.ReadResults(r.Context(), s.store, r.URL.Query().Get("id"), store.Page{Length: length})
	}
	mux.HandleFunc("GET /event", s.namedPage("event.html"))
	mux.HandleFunc("GET /api/event", answerJSON(func(r *http.Request) (any, error) { return read(r, records.EventShown) }))
	mux.HandleFunc("GET /api/event.csv", func(w http.ResponseWriter, r *http.Request) {
		results, err := read(r, records.EventExported)
		if err != nil {
			answerJSON(func(*http.Request) (any, error) { return nil, err })(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="event-%d.csv"`, results.ID))
		_ = results.WriteCSV(w) // a client that has gone needs no answer
	})
}
