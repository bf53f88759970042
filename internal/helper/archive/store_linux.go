package archive

import (
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"time"
)

// Store is the server in front of a snapshot's archives.
type Store struct {
	// Folder is the top of the snapshot's claim.
	Folder string
	Token  string
	// TakesUploads is true while the snapshot is being taken. Afterwards the store only serves, and writes nothing.
	TakesUploads bool
	Stall        time.Duration
	Log          io.Writer

	shelf *shelf
}

var keyForm = regexp.MustCompile(`^[a-z]{1,20}\.[a-zA-Z0-9_.-]{1,100}$`)

// Handler checks that the store can work, and returns what answers its requests.
func (s Store) Handler() (http.Handler, error) {
	if s.Token == "" {
		return nil, errors.New(TokenVariable + " is empty")
	}
	s.shelf = &shelf{folder: s.Folder, busy: map[string]bool{}, failed: map[string]*Failure{}}
	if s.TakesUploads {
		if err := s.shelf.dropParts(); err != nil {
			return nil, err
		}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+ReadyPath, func(http.ResponseWriter, *http.Request) {})
	mux.Handle("PUT /archives/{key}", s.guard(s.take))
	mux.Handle("GET /archives/{key}", s.guard(s.serve))
	return mux, nil
}

var statuses = map[Kind]int{
	Refused: http.StatusForbidden, NoRoom: http.StatusInsufficientStorage, Unreachable: http.StatusServiceUnavailable,
	Damaged: http.StatusNotFound, Unwritable: http.StatusInternalServerError,
}

// guard admits a request, and answers for a handler that fails. A client tries again only after Unreachable.
func (s Store) guard(handle func(http.ResponseWriter, *http.Request, string) error) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		var err error
		switch key, isUpload := request.PathValue("key"), request.Method == http.MethodPut; {
		case s.TakesUploads && !isUpload:
			// A restore can begin before this store has made way for one that serves.
			err = failf(Unreachable, "the snapshot is still being taken")
		case isUpload && !s.TakesUploads:
			err = failf(Refused, "the snapshot is complete, and takes no more data")
		case subtle.ConstantTimeCompare([]byte(request.Header.Get("Authorization")), []byte("Bearer "+s.Token)) != 1:
			err = failf(Refused, "the snapshot's store does not accept the token")
		case !keyForm.MatchString(key):
			err = failf(Refused, "no volume has such a name")
		default:
			if err = handle(w, request, key); err != nil {
				_, _ = fmt.Fprintf(s.Log, "%s: %v\n", spoken(key), err)
			}
		}
		if err == nil {
			return
		}
		failure, is := errors.AsType[*Failure](err)
		if !is {
			failure = failf(Unreachable, "%v", err)
		}
		// The server would otherwise read on, for as long as the client likes, to use the connection again.
		w.Header().Set("Connection", "close")
		w.WriteHeader(statuses[failure.Kind])
		_ = json.NewEncoder(w).Encode(failure)
	}
}

func (s Store) take(w http.ResponseWriter, request *http.Request, key string) error {
	moment, err := strconv.ParseUint(request.URL.Query().Get("moment"), 10, 64)
	if err != nil {
		return failf(Refused, "the upload names no moment")
	}
	control := http.NewResponseController(w)
	room, err := s.shelf.put(moment, key, readerFunc(func(data []byte) (int, error) {
		_ = control.SetReadDeadline(time.Now().Add(s.Stall))
		return request.Body.Read(data)
	}))
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(s.Log, "Stored %s: %s\n", spoken(key), size(room))
	_ = json.NewEncoder(w).Encode(receipt{Bytes: room}) // A client that has left asks again.
	return nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(data []byte) (int, error) { return f(data) }

// serve has the kernel send the file, so a client costs the store no buffer. The client checks the sum.
func (s Store) serve(w http.ResponseWriter, _ *http.Request, key string) error {
	file, length, err := s.shelf.open(key)
	if errors.Is(err, fs.ErrNotExist) {
		return failf(Damaged, "the snapshot's claim has no archive of it")
	} else if err != nil {
		return failf(Damaged, "its archive cannot be read: %v", err)
	}
	defer file.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.FormatInt(length, 10))
	for control := http.NewResponseController(w); err == nil; {
		_ = control.SetWriteDeadline(time.Now().Add(s.Stall))
		_, err = io.CopyN(w, file, 1<<20)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		_, _ = fmt.Fprintf(s.Log, "%s: a client has stalled\n", spoken(key))
	}
	return nil
}
