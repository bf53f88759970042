package v1alpha1

// The way by which the pods of an app with callsOwnURL reach the router.
const (
	// OwnURLsName names the Service that leads there on the base URL's port, and the manager's copy of PREVIEW_TLS_SECRET.
	OwnURLsName = "preview-own-urls"
	// OwnURLsPort names the router's port for that Service.
	OwnURLsPort = "own-urls"
)
