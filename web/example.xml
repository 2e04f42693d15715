<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://www.example.com/</loc>
    <lastmod>2024-05-06</lastmod>
  </url>
  <url>
    <loc>https://www.example.com/shop/green tea/</loc>
    <lastmod>25/03/2024</lastmod>
  </url>
  <url>
    <loc>https://www.example.com/shop/search?type=cups&colour=blue</loc>
    <lastmod>26/03/2024</lastmod>
  </url>
  <url>
    <loc>http://localhost:3000/about/</loc>
  </url>
  <url>
    <loc>https://www.example.com/404.html</loc>
  </url>
</urlset>
