// Package call makes one request to a preview through its router, for kubectl preview curl.
package call

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"golang.org/x/net/http/httpguts"

	"neuralops.ca/preview-operator/internal/process/version"
)

// Flags describe a request, as curl's -X, -H and -d do.
type Flags struct {
	Method  string
	Headers []string
	Data    []Data
	// IsJSON is for --json, and IsHead for -I.
	IsJSON, IsHead bool
}

// Data is a part of the body. Unless it is raw, a text that starts with @ names a file.
type Data struct {
	Text  string
	IsRaw bool
}

// SplitTarget splits NAME/PATH?QUERY after the name.
func SplitTarget(target string) (name, path string) {
	target, _, _ = strings.Cut(target, "#")
	if i := strings.IndexAny(target, "/?"); i >= 0 {
		return target[:i], "/" + strings.TrimPrefix(target[i:], "/")
	}
	return target, "/"
}

// Request makes the request for a path, with no host yet.
func (f Flags) Request(path string, stdin io.Reader) (*http.Request, error) {
	address, err := url.ParseRequestURI(path)
	if err != nil || strings.Contains(address.RawQuery, " ") {
		return nil, fmt.Errorf("%q is no path with a query. Write a space as %%20, and a percent sign as %%25", path)
	}
	header := http.Header{"User-Agent": {"kubectl-preview/" + version.Version}, "Accept": {"*/*"}}
	method := http.MethodGet
	if len(f.Data) > 0 {
		method = http.MethodPost
		header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	if f.IsJSON {
		header.Set("Content-Type", "application/json")
		header.Set("Accept", "application/json")
	}
	if f.IsHead {
		if method = http.MethodHead; len(f.Data) > 0 {
			return nil, errors.New("-I sends no body. Write -i to see the headers")
		}
	}
	if err := f.setHeaders(header); err != nil {
		return nil, err
	}
	body, err := f.body(stdin)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequest(cmp.Or(f.Method, method), "/", bytes.NewReader(body)) //nolint:noctx // Call gives it one.
	if err != nil {
		return nil, fmt.Errorf("-X %q is no method. Write one such as PUT or DELETE", f.Method)
	}
	request.URL, request.Header = address, header
	return request, nil
}

// setHeaders replaces the defaults. As with curl, a name with no value removes its header.
func (f Flags) setHeaders(header http.Header) error {
	given := http.Header{}
	for _, line := range f.Headers {
		name, value, found := strings.Cut(line, ":")
		switch name, value = http.CanonicalHeaderKey(name), strings.TrimSpace(value); {
		case !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
			return fmt.Errorf("-H %q is no header. Write 'Name: value', on one line", line)
		case name == "Host":
			return fmt.Errorf("-H %q: choose one of the preview's hosts with --host", line)
		case value == "":
			header[name] = nil
		default:
			given.Add(name, value)
			header[name] = given[name]
		}
	}
	return nil
}

// body sends a file as it is, like curl's --data-binary.
func (f Flags) body(stdin io.Reader) ([]byte, error) {
	parts := make([][]byte, len(f.Data))
	for i, data := range f.Data {
		var err error
		switch name, isFile := strings.CutPrefix(data.Text, "@"); {
		case !isFile || data.IsRaw:
			parts[i] = []byte(data.Text)
		case name == "-":
			parts[i], err = io.ReadAll(stdin)
		default:
			parts[i], err = os.ReadFile(name) //nolint:gosec // The user has named the file.
		}
		if err != nil {
			return nil, fmt.Errorf("-d %s: %w", data.Text, err)
		}
	}
	if f.IsJSON {
		return bytes.Join(parts, nil), nil
	}
	return bytes.Join(parts, []byte("&")), nil
}
