export const PDF_PATH = "/report.pdf";
