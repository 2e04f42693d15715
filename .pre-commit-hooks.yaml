# A user's `args` replace a hook's, so the fixed flags are in `entry`. A hook sees only the files
# that changed, which says nothing of how many URLs the site has, or whether one is missing.
- id: sitemaplint
  name: sitemaplint
  description: Check sitemaps
  language: rust
  entry: sitemaplint check --force-exclude --ignore too-few-urls,missing-required-url
  files: &sitemaps '(?i)(^|/)([^/]*sitemap[^/]*\.xml|sitemap[-_]?[0-9]*\.txt)(\.gz)?$'
  require_serial: true
- id: sitemaplint-fix
  name: sitemaplint --fix
  description: Check sitemaps, and repair what has one right answer
  language: rust
  entry: sitemaplint check --fix --force-exclude --ignore too-few-urls,missing-required-url
  files: *sitemaps
  require_serial: true
