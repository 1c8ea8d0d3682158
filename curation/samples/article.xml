<?xml version="1.0" encoding="UTF-8"?>
<article article-type="research-article">
  <front>
    <article-meta>
      <title-group>
        <article-title>How KEAP1 holds NRF2, and how SQSTM1 frees it</article-title>
      </title-group>
      <abstract>
        <p>Human cells keep their antioxidant genes silent until they need them. We show that KEAP1 binds NRF2 through a short motif, and that an autophagy receptor competes for the same site.</p>
      </abstract>
    </article-meta>
  </front>
  <body>
    <sec sec-type="intro">
      <title>Introduction</title>
      <p>This sample was written for PPI Curator. The interactions are well known, but nobody did these experiments.</p>
      <p>Oxidants damage proteins, lipids and DNA. Earlier studies have shown that NRF2 binds MAFG on the promoters of protective genes. Less is known of what holds it back in a resting cell.</p>
    </sec>
    <sec sec-type="results">
      <title>Results</title>
      <sec>
        <title>A short motif is needed for binding</title>
        <p>We expressed FLAG-tagged KEAP1 and HA-tagged NRF2 in HEK293T cells. HA-NRF2 co-immunoprecipitated with FLAG-KEAP1 (<xref ref-type="fig" rid="f1">Figure 1A</xref>).</p>
        <p>We next turned to purified proteins. In a GST pull-down assay, GST-KEAP1 bound directly to NRF2 in vitro (<xref ref-type="fig" rid="f1">Figure 1B</xref>). The E79K mutation of NRF2 abolished its binding to KEAP1 (<xref ref-type="fig" rid="f1">Figure 1B</xref>).</p>
        <fig id="f1">
          <label>Figure 1</label>
          <caption><title>The two proteins form a complex.</title><p>(A) Lysates of HEK293T cells were immunoprecipitated with an anti-FLAG antibody. (B) GST pull-down with purified proteins.</p></caption>
        </fig>
      </sec>
      <sec>
        <title>Other partners of the adaptor</title>
        <p>In a yeast two-hybrid assay, KEAP1 interacted with CUL3 (<xref ref-type="fig" rid="f2">Figure 2A</xref>). In contrast, KEAP1 did not bind CUL1.</p>
        <p>Isothermal titration calorimetry showed that SQSTM1 binds KEAP1 with micromolar affinity (<xref ref-type="fig" rid="f2">Figure 2B</xref>).</p>
        <fig id="f2">
          <label>Figure 2</label>
          <caption><title>A ligase and a competitor.</title><p>(A) Growth of yeast in the two-hybrid assay. (B) Heat released during the titration.</p></caption>
        </fig>
      </sec>
    </sec>
    <sec sec-type="discussion">
      <title>Discussion</title>
      <p>Two partners thus compete for one site. It remains to be seen whether KEAP1 also interacts with PALB2 in these cells.</p>
    </sec>
  </body>
</article>
