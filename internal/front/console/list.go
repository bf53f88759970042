package console

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// rowsOnPage keeps the list quick to send and to draw, however many previews there are.
const rowsOnPage = 100

type listPage struct {
	frame
	Search  string
	Filters []filter
	Rows    []summary
	// First and Last number the rows among the Matching ones.
	First, Last, Matching, All int
	Previous, Next             string
	// Totals is empty unless prices are set.
	Totals []spending
}

// filter keeps the rows that have one value.
type filter struct {
	Key, Label, Chosen string
	Options            []string
	value              func(summary) string
}

func filtersOf(query url.Values, rows []summary) []filter {
	filters := []filter{
		{Key: "state", Label: "State", value: func(s summary) string { return string(s.Phase) }},
		{Key: "source", Label: "Source", value: func(s summary) string { return s.Source }},
		{Key: "author", Label: "Author", value: func(s summary) string { return s.Author }},
	}
	for i := range filters {
		f, options := &filters[i], sets.New[string]()
		f.Chosen = query.Get(f.Key)
		for _, row := range rows {
			if options.Insert(f.value(row)); strings.EqualFold(f.value(row), f.Chosen) {
				f.Chosen = f.value(row)
			}
		}
		f.Options = sets.List(options.Insert(f.Chosen).Delete(""))
	}
	return filters
}

func (c *Console) list(v *visit) {
	var previews v1alpha1.PreviewAppList
	var webApps v1alpha1.WebAppList
	around, err := c.surroundings(v.Context())
	err = errors.Join(err, c.cache.List(v.Context(), &previews, client.UnsafeDisableDeepCopy), c.cache.List(v.Context(), &webApps, client.UnsafeDisableDeepCopy))
	if err != nil {
		v.fail(err)
		return
	}
	rows := slices.Grow(unstarted(around), len(previews.Items)+len(webApps.Items))
	for i := range previews.Items {
		rows = append(rows, summarize(&previews.Items[i], around))
	}
	for i := range webApps.Items {
		rows = append(rows, summarize(&webApps.Items[i], around))
	}
	page := newListPage(rows, v.URL.Query(), around, c.settings.Prices, time.Now())
	page.frame = c.frame(v, "Previews")
	render(v, http.StatusOK, "list.html", page)
}

// newListPage filters the rows as the query asks, and sorts them: the newest first, and the expired last.
func newListPage(rows []summary, query url.Values, around surroundings, prices *settings.Prices, now time.Time) listPage {
	page := listPage{Search: query.Get("q"), Filters: filtersOf(query, rows), All: len(rows)}
	words := strings.Fields(strings.ToLower(page.Search))
	matches := func(row summary) bool { return row.matches(words, page.Filters) }
	if prices != nil {
		page.Totals = totalsBySource(rows, matches, around, prices, now)
	}
	rows = slices.DeleteFunc(rows, func(row summary) bool { return !matches(row) })
	slices.SortFunc(rows, func(a, b summary) int {
		if a.Expired() && !b.Expired() {
			return 1
		} else if b.Expired() && !a.Expired() {
			return -1
		}
		return cmp.Or(b.app.GetCreationTimestamp().Compare(a.app.GetCreationTimestamp().Time), cmp.Compare(a.Path, b.Path))
	})
	page.turnTo(query, rows)
	return page
}

// turnTo shows the page of rows that the query asks for, or the nearest that there is.
func (p *listPage) turnTo(query url.Values, rows []summary) {
	number, _ := strconv.Atoi(query.Get("page"))
	last := max((len(rows)+rowsOnPage-1)/rowsOnPage, 1)
	number = min(max(number, 1), last)
	p.First, p.Last, p.Matching = (number-1)*rowsOnPage+1, min(number*rowsOnPage, len(rows)), len(rows)
	p.Rows = rows[p.First-1 : p.Last]
	link := func(to int) string {
		if query.Set("page", strconv.Itoa(to)); to < 1 || to > last {
			return ""
		}
		return "/?" + query.Encode()
	}
	p.Previous, p.Next = link(number-1), link(number+1)
}
